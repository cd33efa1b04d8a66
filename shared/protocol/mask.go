package protocol

import (
	"regexp"
	"strings"
	"sync"
)

// SecretMark stands where a secret was.
const SecretMark = "[secret]"

// secretPatterns each keep their first group, which says what the secret was for, and mask the rest of the match.
var secretPatterns = sync.OnceValue(func() []*regexp.Regexp {
	const value = `(?:"[^"\n]*"?|'[^'\n]*'?|[^\s"']+)`
	var compiled []*regexp.Regexp
	for _, pattern := range []string{
		`(?s)()-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$)`,
		`(://[^\s/:@]*:)[^\s/]+(@)`,
		`(?i)(\b(?:bearer|authorization: *(?:basic|token)) +)[\w.~+/=-]{8,}`,
		`(?i)((?:password|passwd|passphrase|secret|token|credentials?|(?:api|access|private|secret)[_ -]?key|_key|_pass|_pwd)["']?(?: *[:=] *))` + value,
		`(?i)((?:--[\w-]*(?:password|secret|token|api-key)|\b(?:password|passphrase) is) +)` + value,
		`()\b(?:(?:sk|pk|rk|bk|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|npm|pypi|hf|whsec)[_-][\w-]{16,}|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`,
		`(hooks\.slack\.com/services/)\S+`,
	} {
		compiled = append(compiled, regexp.MustCompile(pattern))
	}
	return compiled
})

var longWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z0-9+_-]{32,}={0,2}`) })

// Mask replaces what looks like a secret, and reports whether there was any. It goes by shape, so it can miss one.
func Mask(text string) (masked string, found bool) {
	masked = text
	for _, pattern := range secretPatterns() {
		masked = pattern.ReplaceAllString(masked, "${1}"+SecretMark+"${2}")
	}
	masked = longWord().ReplaceAllStringFunc(masked, func(word string) string {
		// Commit ids and UUIDs have letters of one case, and names have few digits.
		digits := len(word) - len(strings.Map(dropDigit, word))
		if digits < 3 || word == strings.ToLower(word) || word == strings.ToUpper(word) {
			return word
		}
		return SecretMark
	})
	return masked, masked != text
}

func dropDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

// Masked returns the first n characters of a text, safe to show. It masks before it cuts, since half a secret has no shape.
func Masked(text string, n int) string {
	const longestSecret = 8 << 10
	text, _ = Mask(Prose(text, 4*n+longestSecret))
	text, _ = CutChars(text, n)
	return text
}
