package beckon

import (
	"strings"
	"unicode"
)

// maxAddressBytes is SMTP's limit.
const maxAddressBytes = 254

// ErrNoAddress refuses text that should have been an address.
var ErrNoAddress = Errorf(Invalid, "invalid", "This isn't an email address.")

// ParseAddress returns an email address in the one spelling under which it is stored and compared.
// It is stricter than RFC 5322, whose quoted and commented forms no issuer sends.
func ParseAddress(text string) (string, error) {
	address := lowerASCII(strings.TrimSpace(text))
	local, domain, _ := strings.Cut(address, "@")
	if len(address) > maxAddressBytes || !dotted(local, "!#$%&'*+-/=?^_`{|}~") || !dotted(domain, "-") {
		return "", ErrNoAddress
	}
	return address, nil
}

// dotted reports whether text is words joined by single dots, of letters, digits and these signs.
func dotted(text, signs string) bool {
	foreign := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune(signs, r)
	}
	for word := range strings.SplitSeq(text, ".") {
		if word == "" || strings.ContainsFunc(word, foreign) {
			return false
		}
	}
	return true
}

// lowerASCII leaves other letters alone: Unicode lowers the Kelvin sign to k, which would let one person's address pass for another's.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, text)
}
