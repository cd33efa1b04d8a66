package beckon

import "strings"

// ParseBearer reads the key in an Authorization header.
func ParseBearer(header string) (Credential, error) {
	scheme, key, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return Credential{}, ErrBadKey
	}
	return ParseKey(strings.TrimSpace(key))
}
