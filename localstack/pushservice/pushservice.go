// Package pushservice stands in for a browser's push service in tests. It refuses what RFC 8030 and RFC 8292 have one refuse.
package pushservice

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"encoding/base64"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// Host is the service that a test stack stands in for unless told otherwise.
const Host = "fcm.googleapis.com"

const maxBodyBytes = 4096

// Push is one accepted message, still encrypted.
type Push struct {
	Endpoint string `json:"endpoint"`
	// Key is the public key that the sender signed with.
	Key  string `json:"key"`
	TTL  int    `json:"ttl"`
	Body []byte `json:"body"`
}

// Service keeps what it accepts. Its zero value is ready to use.
type Service struct {
	mu     sync.Mutex
	pushes []Push
}

// Pushes lists what has been accepted, oldest first.
func (s *Service) Pushes() []Push {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]Push{}, s.pushes...)
}

var (
	vapid = regexp.MustCompile(`^vapid t=([\w.-]+), ?k=([\w-]+)$`)
	topic = regexp.MustCompile(`^[\w-]{0,32}$`)
)

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	ttl, err := strconv.Atoi(r.Header.Get("TTL"))
	switch parts := vapid.FindStringSubmatch(r.Header.Get("Authorization")); {
	case parts == nil || !signed(parts[1], parts[2], "https://"+r.URL.Host):
		w.WriteHeader(http.StatusForbidden)
	case len(body) > maxBodyBytes:
		w.WriteHeader(http.StatusRequestEntityTooLarge)
	case err != nil || ttl < 0 || r.Header.Get("Content-Encoding") != "aes128gcm" || !topic.MatchString(r.Header.Get("Topic")):
		w.WriteHeader(http.StatusBadRequest)
	default:
		s.mu.Lock()
		defer s.mu.Unlock()
		s.pushes = append(s.pushes, Push{r.URL.String(), parts[2], ttl, body})
		w.WriteHeader(http.StatusCreated)
	}
}

func signed(token, key, origin string) bool {
	point, _ := base64.RawURLEncoding.DecodeString(key)
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	if err != nil {
		return false
	}
	var claims jwt.Claims
	parsed, err := jwt.ParseSigned(token, []jose.SignatureAlgorithm{jose.ES256})
	if err != nil || parsed.Claims(public, &claims) != nil {
		return false
	}
	left := time.Until(claims.Expiry.Time())
	return slices.Contains(claims.Audience, origin) && claims.Subject != "" && left > 0 && left <= 24*time.Hour
}
