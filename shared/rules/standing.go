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
	" .bashrc .bash_profile .profile .zshrc .zshenv .zprofile "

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
	agentPrograms = " beckon claude codex opencode cursor-agent openclaw "
	// lookers can't write or run anything, whatever their arguments.
	lookers = " cat ls head tail wc grep stat diff echo cd pwd "
)

// CommandChangesStanding is ChangesStanding for a command, and also catches one that makes a schedule or drives an agent.
func CommandChangesStanding(command string) bool {
	if !mentionsStanding(bare(strings.ToLower(command))) {
		return false
	}
	if parts, why := plainCommands(command); why == nil && !slices.ContainsFunc(parts, func(words []word) bool { return !isOneOf(words[0].text, lookers) }) {
		return false
	}
	commands := simpleCommands(command)
	return namesPath(commands, ChangesStanding) || slices.ContainsFunc(commands, func(words []string) bool {
		// What runs is the first word that isn't a wrapper, or one of a wrapper's flags, numbers or variables.
		at := slices.IndexFunc(words, func(w string) bool {
			return !isOneOf(program(w), runners+"npx bunx ") && !strings.Contains(w, "=") && strings.TrimLeft(w, "-0123456789") == w
		})
		if at < 0 {
			return false
		}
		// These only ask a person for something.
		asks := program(words[at]) == "beckon" && len(words) > at+1 && isOneOf(words[at+1], " ask port doctor version ")
		return !asks && isOneOf(program(words[at]), schedulers+agentPrograms)
	})
}

// mentionsStanding spares most commands from being parsed.
func mentionsStanding(text string) bool {
	all := newHaystack(text)
	notLetter := func(r rune) bool { return r < 'a' || r > 'z' }
	for name := range strings.FieldsSeq(standingFiles + schedulers + agentPrograms) {
		// "at" is in too many words to tell anything unless it stands alone.
		if all.has(name) && (name != "at" || slices.Contains(strings.FieldsFunc(text, notLetter), name)) {
			return true
		}
	}
	return slices.ContainsFunc(standingPaths[:], func(part string) bool { return all.has(strings.Trim(part, "/")) })
}
