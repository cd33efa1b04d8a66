// Package channel is what every way of notifying has in common: web push and the chat apps.
//
// Who is told, and when, is decided elsewhere, with the gates checked at each send.
// A Sender only words a message and hands it to its service.
package channel

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Sender serves one kind of destination. It is called for many at once.
//
// It fails with ErrGone, a Wait, or a Failure. Any other error is logged, so it must hold no content, token or address.
type Sender interface {
	// Announce tells of an open request, and returns a short name for the message, which Update is given.
	Announce(ctx context.Context, to To, card Card) (ref string, err error)
	// Update replaces an announcement with the outcome. It is called again if the outcome is corrected.
	Update(ctx context.Context, to To, ref string, card Card) error
	// Notify sends a line that needs no answer: a test, a warning, a finished turn.
	Notify(ctx context.Context, to To, notice Notice) error
}

// To is whom a message is for.
type To struct {
	WorkspaceID string
	Member      *beckon.Member
	beckon.Destination
}

// Card is a request as its recipient may see it.
type Card struct {
	// Request has its Call only while it is open. Secrets in it are not yet masked.
	protocol.Request
	// URL opens the card in the app.
	URL string
	// Left is the time until the deadline.
	Left time.Duration
	// Reminder says that this destination has been told before.
	Reminder bool
	// Outcome is for Update: a sentence such as "Allowed by Ada.", with no content.
	Outcome string
}

// Notice is plain text with no content of any chat.
type Notice struct{ Title, Text, URL string }

// ErrGone says that the destination will never work again, so it is dropped.
var ErrGone = errors.New("the destination is gone")

// Wait says that the service wants nothing more for this long.
type Wait time.Duration //nolint:errname // It reads as the answer that it is.

func (w Wait) Error() string { return fmt.Sprintf("the service asked to wait %s", time.Duration(w)) }

// RetryAfter reads that header, which has seconds or a date. The wait is from a second to a day, or a minute if it names none.
func RetryAfter(value string, now time.Time) Wait {
	const longest = 24 * time.Hour
	wait := time.Minute
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil || errors.Is(err, strconv.ErrRange) {
		wait = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(value); err == nil {
		wait = at.Sub(now)
	}
	return Wait(min(max(wait, time.Second), longest))
}

// Failure is a sentence for the destination's row in the settings.
type Failure string //nolint:errname // The name says as much.

func (f Failure) Error() string { return string(f) }
