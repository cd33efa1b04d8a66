package config

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"unicode"

	"github.com/beckon/beckon/shared/beckon"
)

// ParseRemote reads who may answer. With an error it returns off.
func ParseRemote(text string) (beckon.Remote, error) {
	switch remote := beckon.Remote(strings.ToLower(text)); remote {
	case beckon.RemoteOff, beckon.RemoteOwn, beckon.RemoteTeam:
		return remote, nil
	}
	return beckon.RemoteOff, fmt.Errorf("%s is not off, own or team", quoted(text))
}

// ParseDetail reads how much is sent. With an error it returns summary.
func ParseDetail(text string) (beckon.Detail, error) {
	switch detail := beckon.Detail(strings.ToLower(text)); detail {
	case beckon.DetailSummary, beckon.DetailFull:
		return detail, nil
	}
	return beckon.DetailSummary, fmt.Errorf("%s is not summary or full", quoted(text))
}

// ParseServer returns the origin of an address, so that any page of the app names its server.
func ParseServer(text string) (string, error) {
	address, bare := text, !strings.Contains(text, "://")
	if bare {
		address = "https://" + text
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.User != nil || (u.Scheme != "https" && u.Scheme != "http") || strings.HasPrefix(text, keyPrefix) {
		return "", fmt.Errorf("%s is not an address like https://beckon.example.com", quoted(text))
	}
	switch local := isLoopback(u.Hostname()); {
	case bare && local:
		u.Scheme = "http"
	case u.Scheme == "http" && !local:
		return "", fmt.Errorf("%s would send the key unencrypted; use https://", quoted(text))
	}
	return u.Scheme + "://" + strings.ToLower(u.Host), nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && ip.IsLoopback())
}

const keyPrefix = "bk_"

// ParseKey reads the ids in a key.
func ParseKey(text string) (beckon.Credential, error) {
	credential, err := beckon.ParseKey(text)
	if err != nil || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII }) {
		return beckon.Credential{}, errors.New("that is not a whole key, which is one word that starts with " + keyPrefix)
	}
	return credential, nil
}

// DeclaredKind returns the kind that a key's secret begins with. Only the server knows for sure.
func DeclaredKind(key string) beckon.KeyKind {
	for _, kind := range []beckon.KeyKind{beckon.ActionsKey, beckon.AdminKey} {
		if strings.Contains(key, "_"+string(kind)+"_") {
			return kind
		}
	}
	return beckon.ReportKey
}

// quoted shows a value in a message, short of a key that ended up in the wrong place.
func quoted(text string) string {
	if before, _, found := strings.Cut(text, keyPrefix); found {
		text = before + keyPrefix + "…"
	}
	return fmt.Sprintf("%.80q", text)
}
