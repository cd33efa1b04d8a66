package store

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/beckon/beckon/shared/beckon"
)

// Each runner has an Inbox, and a workspace has one more for the requests that teammates may answer,
// so that nobody reads past rows that could never be theirs.
const teamInbox = "team"

func inboxOrder(row *beckon.InboxRow) string { return join(sortable(row.At), row.RequestID) }

// AddToInbox stages the rows that list a new request.
func AddToInbox(u *Unit, ws string, r *beckon.Request) {
	owners := []string{r.RunnerID}
	if r.Remote == beckon.RemoteTeam {
		owners = append(owners, teamInbox)
	}
	for _, owner := range owners {
		row := &beckon.InboxRow{RequestID: r.ID, At: r.CreatedAt}
		liveKey[beckon.InboxRow](join("inbox", ws, owner), inboxOrder(row)).Put(u, row)
	}
}

// Inbox reads a page of a member's rows and the team's together, newest first.
func Inbox(ctx context.Context, u *Unit, ws, memberID string, p Paging) (Page[beckon.InboxRow], error) {
	p.Descending = true
	var pages [2]Page[beckon.InboxRow]
	var group errgroup.Group
	for i, owner := range []string{memberID, teamInbox} {
		group.Go(func() (err error) {
			pages[i], err = prefixed[beckon.InboxRow](live, join("inbox", ws, owner), "").Page(ctx, u, p)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Page[beckon.InboxRow]{}, err
	}
	rows := slices.Concat(pages[0].Items, pages[1].Items)
	slices.SortFunc(rows, func(a, b *beckon.InboxRow) int { return strings.Compare(inboxOrder(b), inboxOrder(a)) })
	rows = slices.CompactFunc(rows, func(a, b *beckon.InboxRow) bool { return a.RequestID == b.RequestID })
	if len(rows) <= p.Limit && pages[0].Next == "" && pages[1].Next == "" {
		return Page[beckon.InboxRow]{Items: rows}, nil
	}
	rows = rows[:min(len(rows), p.Limit)]
	return Page[beckon.InboxRow]{Items: rows, Next: cursorAt(inboxOrder(rows[len(rows)-1]))}, nil
}
