package rules

import (
	"slices"
	"strings"
)

// standingFiles are the names of files and folders that hold agents' standing instructions, permissions
// and hooks, Beckon's own settings, or something that runs on a schedule or with every shell.
const standingFiles = " .claude .claude.json claude.md claude.local.md .mcp.json skill.md agents.md agents.override.md .agents" +
	" .codex .cursor .cursorrules .opencode opencode.json opencode.jsonc .openclaw .beckon managed-settings.json managed-settings.d" +
	" crontab crontabs cron.d cron.daily cron.hourly launchagents launchdaemons" +
	" .gitconfig .bashrc .bash_profile .bash_login .profile .zshrc .zshenv .zprofile .zlogin config.fish "

// standingPaths are the same, where it takes two parts of a path to tell.
var standingPaths = [...]string{
	"/.git/hooks/", "/.git/config/", "/.config/opencode/", "/systemd/user/", "/systemd/system/", "/etc/claude-code/", "/etc/codex/",
	"/etc/beckon/", "support/beckon/", "support/claudecode/", "/programdata/beckon/", "/.local/bin/beckon/", "/local/bin/beckon/",
}

// ChangesStanding reports whether writing to this path would change standing instructions or permissions, which no mode or list allows.
func ChangesStanding(path string) bool {
	path = "/" + strings.ToLower(strings.ReplaceAll(path, `\`, "/")) + "/"
	// Claude Code keeps ordinary checkouts in its own folder.
	if !strings.Contains(path, "/../") {
		path = strings.ReplaceAll(path, "/.claude/worktrees/", "/")
	}
	return slices.ContainsFunc(standingPaths[:], func(part string) bool { return strings.Contains(path, part) }) ||
		slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return isOneOf(name, standingFiles) })
}

// isOneOf looks in a list of names with a space before and after each. Unlike a map, that costs a hook nothing at start-up.
func isOneOf(name, list string) bool {
	return name != "" && !strings.ContainsAny(name, " \n") && strings.Contains(list, " "+name+" ")
}

const (
	schedulers = " at batch launchctl systemd-run schtasks register-scheduledtask "
	// agentPrograms can change their own settings, or start or message another chat.
	agentPrograms = " beckon claude claude-code codex opencode opencode-ai cursor-agent openclaw "
	// lookers can't write or run anything, whatever their arguments.
	lookers = " cat ls head tail wc grep stat diff echo cd pwd "
)

// CommandChangesStanding is ChangesStanding for a command, and also catches one that makes a schedule or drives an agent.
func CommandChangesStanding(command string) bool {
	text := strings.ToLower(command)
	if !mentionsStanding(bare(text)) && (!strings.Contains(text, `\`) || !mentionsStanding(strings.ReplaceAll(text, `\`, "/"))) {
		return false
	}
	if parts, why := plainCommands(command); why == nil && !slices.ContainsFunc(parts, func(words []word) bool { return !isOneOf(words[0].text, lookers) }) {
		return false
	}
	commands := simpleCommands(command)
	return slices.ContainsFunc(namedPaths(command, commands, nil), ChangesStanding) || slices.ContainsFunc(commands, drivesAgentOrSchedule)
}

func drivesAgentOrSchedule(words []string) bool {
	wrapped := false
	for i, w := range words {
		switch name := program(w); {
		case name == "beckon" && len(words) > i+1 && isOneOf(words[i+1], " ask port doctor version "):
			// These only ask a person for something.
			return false
		case isOneOf(name, schedulers+agentPrograms):
			return true
		case isOneOf(name, runners) || isOneOf(name, " npx bunx pnpx "):
			wrapped = true
		case isOneOf(w, " ! { if then else do while "), strings.Contains(w, "="), strings.TrimLeft(w, "-0123456789") != w:
		case wrapped && strings.HasPrefix(words[i-1], "-"):
			// This may be the value of a wrapper's flag, as in sudo -u ann.
		default:
			return false
		}
	}
	return false
}

// mentionsStanding spares most commands from being parsed.
func mentionsStanding(text string) bool {
	all := newHaystack(text)
	for name := range strings.FieldsSeq(standingFiles + schedulers + agentPrograms) {
		// "at" is in too many words to tell anything unless it stands alone.
		if all.has(name) && (name != "at" || hasBareWord(text, name)) {
			return true
		}
	}
	return slices.ContainsFunc(standingPaths[:], func(part string) bool {
		// A command may reach the path a folder at a time.
		return !slices.ContainsFunc(strings.Split(part, "/"), func(name string) bool { return !all.has(name) })
	})
}

func hasBareWord(text, word string) bool {
	for w := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if w == word {
			return true
		}
	}
	return false
}
