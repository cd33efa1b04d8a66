package team

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// The patterns are compiled on first use, to keep the function's start short.
var (
	// quotedName may itself look like an address, and isn't the one that is meant.
	quotedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"<>]*"\s*<`) })
	// nearMiss is a word that was surely meant as an address: it has an @, or ends as a domain does.
	nearMiss = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@|\w\.[a-z]{2,}$`) })
)

// pasted finds the addresses in a list as people copy one: from a mail program, a spreadsheet, a chat or a page.
// Words beside an address are taken for its owner's name. What else can't be read is returned too, so that nobody is left out in silence.
func pasted(text string) (addresses, unread []string) {
	seen := map[string]bool{}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _ = protocol.Visible(line)
		if !strings.Contains(line, "@") {
			if strings.ContainsFunc(line, unicode.IsLetter) {
				unread = append(unread, strings.TrimSpace(line))
			}
			continue
		}
		for word := range strings.FieldsFuncSeq(quotedName().ReplaceAllString(line, "<"), separates) {
			word = strings.ReplaceAll(strings.Trim(word, "'‘’`*.!?"), "’", "'")
			address, err := beckon.ParseAddress(word)
			switch {
			case err == nil && !seen[address]:
				seen[address] = true
				addresses = append(addresses, address)
			case err != nil && nearMiss().MatchString(word):
				unread = append(unread, word)
			}
		}
	}
	return addresses, unread
}

func separates(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;:|/<>()[]"“”„«»•，；：、。`, r)
}
