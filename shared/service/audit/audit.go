// Package audit reads the audit log, for owners: as a list, as CSV, and summed up as Insights.
// Entries are written by each use case, in the transaction of the action itself.
package audit

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// Service holds the use cases.
type Service struct{ Gates *access.Gates }

// One call reads no more than a function does well within its time. A page is about the 1 MB that DynamoDB gives at once.
const (
	maxPages    = 16
	pageEntries = 2_000
)

// Filter narrows the log. What is empty doesn't.
type Filter struct {
	Member  string `query:"member" maxLength:"254" doc:"The id or address of who acted."`
	Project string `query:"project" maxLength:"64" doc:"A project's id."`
	Agent   string `query:"agent" maxLength:"64" doc:"An agent's id."`
	Action  string `query:"action" maxLength:"64" doc:"An action, such as request.allow, or all of a kind, such as request."`
	From    string `query:"from" maxLength:"64" doc:"An RFC 3339 time, or a day in UTC as YYYY-MM-DD."`
	To      string `query:"to" maxLength:"64" doc:"The same, and included."`
}

func (f Filter) passes(e *beckon.AuditEntry) bool {
	return (f.Member == "" || f.Member == e.MemberID || strings.EqualFold(f.Member, e.Email)) &&
		(f.Project == "" || f.Project == e.ProjectID) && (f.Agent == "" || f.Agent == e.AgentID) &&
		(f.Action == "" || strings.HasPrefix(e.Action+".", f.Action+"."))
}

// moment reads a time or a day, and returns when it starts and when it is over.
func moment(field, text string) (start, end time.Time, err error) {
	if text == "" {
		return time.Time{}, time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC), nil
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day, day.AddDate(0, 0, 1), nil
	}
	// In a query that nobody escaped, the + of a time zone arrives as a space.
	at, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return at, at, beckon.BadField(field, "must be a day such as 2030-01-31, or a time such as 2030-01-31T09:00:00Z")
	}
	if at.Nanosecond() == 0 {
		return at, at.Add(time.Second), nil
	}
	return at, at.Add(time.Microsecond), nil
}

// read gives take the entries that pass the filter, newest first, until it has had
// enough or maxPages are read. It returns the cursor that continues, which is empty at the log's end.
func (s Service) read(ctx context.Context, c access.Caller, f Filter, paging store.Paging, take func(*beckon.AuditEntry) (enough bool)) (next string, err error) {
	v, err := s.Gates.Enter(ctx, c, access.People)
	if err != nil {
		return "", err
	}
	if err := v.Actor.Owns(); err != nil {
		return "", err
	}
	from, _, err := moment("from", f.From)
	if err != nil {
		return "", err
	}
	_, to, err := moment("to", f.To)
	if err != nil {
		return "", err
	}
	paging.Descending, paging.Limit = true, cmp.Or(paging.Limit, pageEntries)
	for range maxPages {
		// A unit keeps what it reads, so each page has its own.
		page, err := store.AuditBetween(v.ID, from, to).Page(ctx, s.Gates.DB.Begin(), paging)
		if err != nil {
			return "", err
		}
		for i, e := range page.Items {
			if f.passes(e) && v.Now.Before(e.KeptUntil) && take(e) {
				if i == len(page.Items)-1 {
					return page.Next, nil
				}
				return store.AuditCursor(e), nil
			}
		}
		if paging.Cursor = page.Next; page.Next == "" {
			break
		}
	}
	return paging.Cursor, nil
}

// List returns a page of entries. With a filter that little passes, it may be short and still continue.
func (s Service) List(ctx context.Context, c access.Caller, f Filter, paging store.Paging) (protocol.List[protocol.AuditEntry], error) {
	limit := paging.Limit
	if f != (Filter{From: f.From, To: f.To}) {
		paging.Limit = 0
	}
	var views []protocol.AuditEntry
	next, err := s.read(ctx, c, f, paging, func(e *beckon.AuditEntry) bool {
		views = append(views, protocol.AuditEntry{
			ID: e.ID, At: e.At, Action: e.Action, MemberID: e.MemberID, Member: e.Member, Email: e.Email, Via: e.Via, KeyID: e.KeyID, Key: e.Key,
			AgentID: e.AgentID, Agent: e.Agent, ProjectID: e.ProjectID, Project: e.Project,
			SubjectID: e.SubjectID, Subject: e.Subject, Detail: e.Detail, WaitedMS: e.WaitedMS,
		})
		return len(views) == limit
	})
	return access.List(views, next), err
}
