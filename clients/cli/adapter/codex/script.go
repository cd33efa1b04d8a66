package codex

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

// scriptTool runs JavaScript, from which newer models make all their other calls.
const scriptTool = "exec"

// callsIn returns the calls of a script that does nothing but make them with literal arguments and print their results.
// It reports false for any other, since only running that would tell what it does.
func callsIn(script string) (calls []modelCall, plain bool) {
	const (
		text    = `"(?:[^"\\]|\\.)*"`
		literal = `\{(?:` + text + `|[^"()])*\}`
		name    = `(?:const|let) (\w+) ?= ?`
		end     = `\s*(?:;\s*|$)`
	)
	constant := regexp.MustCompile(`^` + name + `(` + text + `)` + end)
	call := regexp.MustCompile(`^(?:` + name + `)?(?:text\()?await tools\.(\w+)\(\s*(` + literal + `|` + text + `|\w+)\s*\)\)?` + end)
	other := regexp.MustCompile(`^(?:// @exec:[ -~]*\n\s*|text\((?:[\w.]+|JSON\.stringify\([\w.]+\))\)` + end + `)`)
	textOrKey := regexp.MustCompile(text + `|\w+:|,\s*\}`)

	constants := map[string]string{}
	for script = strings.TrimSpace(script); script != ""; {
		var found []string
		if found = constant.FindStringSubmatch(script); found != nil {
			constants[found[1]] = found[2]
		} else if found = call.FindStringSubmatch(script); found != nil {
			argument := textOrKey.ReplaceAllStringFunc(cmp.Or(constants[found[3]], found[3]), asJSON)
			if !json.Valid([]byte(argument)) {
				return nil, false
			}
			made := modelCall{Name: found[2], Arguments: argument}
			_ = json.Unmarshal([]byte(argument), &made.Input) // Only a patch is a string.
			calls = append(calls, made)
		} else if found = other.FindStringSubmatch(script); found == nil {
			return nil, false
		}
		script = script[len(found[0]):]
	}
	return calls, true
}

// asJSON quotes a bare key and drops a trailing comma.
func asJSON(token string) string {
	switch token[0] {
	case '"':
		return token
	case ',':
		return "}"
	}
	return `"` + strings.TrimSuffix(token, ":") + `":`
}
