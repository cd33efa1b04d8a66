package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// CheckAllowList returns the list tidied for saving, or an error that gives the first bad rule's place under field.
func CheckAllowList(field string, list beckon.AllowList) (beckon.AllowList, error) {
	tools, toolErr := checkEach(field+".tools", list.Tools, func(tool string) error {
		return faultIn(tool, " \t*?()", "a tool is named whole, like WebFetch; a command goes in the list of commands")
	})
	commands, commandErr := checkEach(field+".commands", list.Commands, func(prefix string) error {
		_, err := prefixWords(prefix)
		return err
	})
	return beckon.AllowList{Tools: tools, Commands: commands}, cmp.Or(toolErr, commandErr)
}

// CheckGuardrails is CheckAllowList for guardrails.
func CheckGuardrails(field string, g beckon.Guardrails) (beckon.Guardrails, error) {
	var commandErr, pathErr error
	g.Commands, commandErr = checkEach(field+".commands", g.Commands, func(pattern string) error {
		if strings.TrimSpace(bare(pattern)) == "" {
			return errors.New("at character 1: there is nothing here but quotes")
		}
		return faultIn(pattern, "[{", "a command's pattern has only * and ?; write one for each alternative, or use ? for this character")
	})
	g.Paths, pathErr = checkEach(field+".paths", g.Paths, func(pattern string) error {
		if !doublestar.ValidatePattern(pattern) {
			return faultIn(pattern, `[]{}\`, "this bracket isn't matched")
		}
		if choices(pattern) > maxChoices {
			return faultIn(pattern, "{", fmt.Sprintf("its braces make over %d paths; write several rules", maxChoices))
		}
		// Paths are matched with their dots and doubled slashes taken out.
		if parts := "/" + strings.TrimSuffix(strings.TrimPrefix(pattern, "./"), "/") + "/"; strings.Contains(parts[1:], "//") ||
			strings.Contains(parts, "/./") || strings.Contains(parts, "/../") || parts == "//" || parts == "/~/" {
			return errors.New("at character 1: name a file or folder, with no empty part and no . or ..; it matches at any depth")
		}
		return faultIn(pattern, `\`, "write / between folders, on Windows too")
	})
	return g, cmp.Or(commandErr, pathErr)
}

// maxChoices bounds the time to match a path, since each way of choosing from a pattern's braces is tried in turn.
const maxChoices = 64

// choices counts the ways to choose from a pattern's braces, too many if they nest, and stops past maxChoices.
func choices(pattern string) int {
	n := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		n = min(n*(strings.Count(group, ",")+1), maxChoices+1)
	}
	return n
}

func faultIn(rule, characters, fault string) error {
	if i := strings.IndexAny(rule, characters); i >= 0 {
		return fmt.Errorf("at character %d: %s", len([]rune(rule[:i]))+1, fault)
	}
	return nil
}

// checkEach drops blank and repeated rules, and the spaces round the others.
func checkEach(field string, rules []string, check func(string) error) ([]string, error) {
	kept := []string{}
	for i, rule := range rules {
		if rule = strings.TrimSpace(rule); rule == "" || slices.Contains(kept, rule) {
			continue
		}
		// What a word processor or a web page puts in place of quotes, dashes and spaces would silently match nothing.
		err := cmp.Or(faultIn(rule, "\n\r", "a rule is one line"), faultIn(rule, "“”‘’–—\u00a0", "this is a typographic character; type the plain one"), check(rule))
		if _, hidden := protocol.Visible(rule); hidden {
			err = errors.New("it has an invisible character; type it afresh")
		}
		if err != nil {
			return nil, beckon.BadField(fmt.Sprintf("%s[%d]", field, i), "%s", err)
		}
		kept = append(kept, rule)
	}
	return kept, nil
}

// Try says what would become of a command under these rules, in an agent that asks.
func Try(trial protocol.Trial) (protocol.Verdict, error) {
	allow, allowErr := CheckAllowList("allow", trial.Allow)
	guardrails, guardErr := CheckGuardrails("guardrails", trial.Guardrails)
	if err := cmp.Or(allowErr, guardErr); err != nil {
		return protocol.Verdict{}, err
	}
	if pattern := Stopping(guardrails, trial.Command); pattern != "" {
		return protocol.Verdict{Outcome: "pauses", Rules: []string{pattern}, Why: "A guardrail matches, so it waits for a person in every mode."}, nil
	}
	if CommandChangesStanding(trial.Command) {
		return protocol.Verdict{Outcome: "asks", Why: "It may change an agent's settings or make a schedule, which no rule allows."}, nil
	}
	if slices.Contains(allow.Tools, "Bash") {
		return protocol.Verdict{Outcome: "runs", Rules: []string{"Bash"}, Why: "The whole tool is allowed, and so every command."}, nil
	}
	matched, why := Allowing(allow.Commands, trial.Command)
	if why != nil {
		return protocol.Verdict{Outcome: "asks", Why: "It asks, because " + why.Error() + "."}, nil //nolint:nilerr // The reason is the result.
	}
	verdict := protocol.Verdict{Outcome: "runs", Why: "Every part of it is allowed."}
	for _, i := range slices.Compact(slices.Sorted(slices.Values(matched))) {
		verdict.Rules = append(verdict.Rules, allow.Commands[i])
	}
	return verdict, nil
}
