package claudecode

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// ownMode puts Claude Code's permission mode in words that fit every agent.
func ownMode(mode string) string {
	switch mode {
	case "default":
		return "ask"
	case "plan", "auto":
		return mode
	case "acceptEdits":
		return "edits"
	case "bypassPermissions":
		return "bypass"
	case "dontAsk":
		return "deny"
	}
	return ""
}

// gates gives a call that is about to run its ways to stop it. Neither is an allow, which would outrank the person's own settings.
func (p payload) gates(e *adapter.Event) {
	e.Refuse = func(reason string) adapter.Output { return beforeTool("deny", reason) }
	// In dontAsk a forced prompt would let through what the mode refuses, and in a scripted run it is a refusal.
	if e.Scripted {
		e.Request = held{newRequest(p, e.HelperName)}
	} else if p.Mode != "dontAsk" {
		e.Force = func(reason string) adapter.Output { return beforeTool("ask", reason) }
	}
}

// held is a call that waits in PreToolUse. Allowing it says nothing, which leaves it to Claude Code's own settings.
type held struct{ adapter.Request }

func (held) Reply(_ project.Place, answer protocol.Answer) (out adapter.Output, result string) {
	if answer.Decision != beckon.Allow {
		out = beforeTool("deny", adapter.Denial(answer))
	}
	return out, ""
}

func beforeTool(decision, reason string) adapter.Output {
	return reply(object{"hookSpecificOutput": object{
		"hookEventName": "PreToolUse", "permissionDecision": decision, "permissionDecisionReason": reason,
	}})
}

// use judges a call. Settings is the value of CLAUDE_CONFIG_DIR.
func (c toolCall) use(place project.Place, settings string) adapter.Use {
	var input adapter.Fields
	_ = adapter.Decode(c.Input, &input) // What is no object has no fields.
	text := func(name string) string { return adapter.Take[string](input, name) }
	var use adapter.Use
	switch c.Tool {
	case questionTool, planTool, "EnterPlanMode", "TodoWrite", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "TaskOutput", "TaskStop",
		"ToolSearch", "CronList", "ListAgents", "StructuredOutput", "SubagentHandback":
		return adapter.Inert()
	case "Read":
		return adapter.Reading(place, text("file_path"))
	case "LSP":
		return adapter.Reading(place, text("filePath"))
	case "Grep":
		dir := text("path")
		return adapter.Reading(place, dir, filepath.Join(dir, text("glob")))
	case "Glob":
		dir, pattern := text("path"), text("pattern")
		if !filepath.IsAbs(pattern) && !strings.HasPrefix(pattern, "~") {
			pattern = filepath.Join(dir, pattern)
		}
		return adapter.Reading(place, dir, pattern)
	case "Write", "Edit", "MultiEdit":
		file := text("file_path")
		if isPlan(place, file, settings) {
			return adapter.Inert()
		}
		return adapter.Editing(place, file)
	case "NotebookEdit":
		return adapter.Editing(place, text("notebook_path"))
	case "Agent", "Task":
		// Each of a subagent's own calls is judged, unless it runs on another computer.
		if text("isolation") != "remote" {
			return adapter.Reading(place)
		}
		use = adapter.Other(place)
		use.AlwaysAsk = true
	case "Bash":
		command, apart := text("command"), adapter.Take[bool](input, "run_in_background") || adapter.Take[bool](input, "dangerouslyDisableSandbox")
		input.Skip("description", "timeout")
		use = adapter.Running(place, command, !apart && !input.Unknown())
		use.SendsEmail = use.SendsAddress(command, func() string { return accountAddress(settings) })
		return use
	case "WebSearch":
		use.Class = protocol.ClassEdit
	default:
		use = adapter.Foreign(place, c.Tool, input)
		use.AlwaysAsk = use.AlwaysAsk || c.Tool == "Config"
	}
	var value any
	_ = json.Unmarshal(c.Input, &value) // Encoding it again undoes any escapes.
	use.SendsEmail = adapter.Use{}.SendsAddress(string(encode(value)), func() string { return accountAddress(settings) })
	return use
}

// isPlan reports whether a file is one in which Claude Code drafts a plan.
func isPlan(place project.Place, file, settings string) bool {
	if !strings.HasSuffix(file, ".md") || !strings.Contains(file, "plans") {
		return false
	}
	found := place.Locate(file)
	return !found.Unsure && filepath.Dir(found.Real) == place.Locate(filepath.Join(cmp.Or(settings, "~/.claude"), "plans")).Real
}

// accountAddress returns the email address of the account that Claude Code is signed in to, if it is.
func accountAddress(settings string) string {
	home, _ := os.UserHomeDir()
	text, _ := os.ReadFile(filepath.Join(cmp.Or(settings, home), ".claude.json"))
	var file struct {
		Account struct {
			Address string `json:"emailAddress"`
		} `json:"oauthAccount"`
	}
	_ = adapter.Decode(text, &file) // With an API key there is no account.
	return file.Account.Address
}
