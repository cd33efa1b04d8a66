package beckon

import "time"

// Limits on size. Characters are Unicode code points.
const (
	MaxHookInputBytes = 32 << 20
	MaxBodyBytes      = 256 << 10
	MaxReplyBytes     = 32 << 10
	MaxFullBytes      = 64 << 10

	MaxSummaryChars  = 300
	MaxPlanChars     = 12_000
	MaxQuestionChars = 200
	MaxLabelChars    = 80
	MaxMessageChars  = 2_000
	MaxWorkChars     = 600
)

// Limits on number.
const (
	MaxQuestions       = 4
	MaxOptions         = 6
	MaxChatEntries     = 1_000
	MaxWorkEntries     = 200
	MaxOpenRequests    = 100
	MaxWaitingMessages = 50
	MaxOpenAgents      = 5_000
	MaxProfiles        = 50
	MaxMembers         = 2_000
)

// Limits on time.
const (
	// RecentSignIn is how long after signing in a person may act.
	RecentSignIn = 7 * 24 * time.Hour
	// MaxWait and MaxQuestionWait are the longest that a request stays open.
	MaxWait         = 60 * time.Minute
	MaxQuestionWait = 59 * time.Minute
	// MaxUnattendedWait is how long a run with nobody at its terminal waits for a person.
	MaxUnattendedWait = 10 * time.Minute
	// Heartbeat is how often a quiet agent reports that it is still there.
	Heartbeat = 10 * time.Minute
	// OfflineAfter and EndedAfter are the silences that make an agent offline, then ended.
	OfflineAfter = 30 * time.Minute
	EndedAfter   = 3 * 24 * time.Hour
	// UsingApp is how long after touching the app a person counts as using it.
	UsingApp = time.Minute
	// ConfirmWithin is how long a claimed message may go unconfirmed before the chat says so.
	ConfirmWithin = time.Minute
	// InboxAge is how far back the Inbox goes.
	InboxAge = 24 * time.Hour
)
