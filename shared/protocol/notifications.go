package protocol

import "time"

// NotificationChoices are what a member sets for all their channels.
type NotificationChoices struct {
	All        bool   `json:"all" doc:"Every request that you may answer, and not only your own agents'."`
	Zone       string `json:"zone" maxLength:"64" doc:"An IANA time zone, such as Europe/Paris."`
	QuietFrom  string `json:"quiet_from,omitempty" pattern:"^([01][0-9]|2[0-3]):[0-5][0-9]$" patternDescription:"a time such as 22:00"`
	QuietUntil string `json:"quiet_until,omitempty" pattern:"^([01][0-9]|2[0-3]):[0-5][0-9]$" patternDescription:"a time such as 07:00"`
	DigestAt   string `json:"digest_at,omitempty" pattern:"^([01][0-9]|2[0-3]):[0-5][0-9]$" patternDescription:"a time such as 09:00" doc:"When the daily email comes. Left out for none."`
}

// Notifications are a member's settings and channels.
type Notifications struct {
	Choices       NotificationChoices   `json:"choices"`
	Channels      []NotificationChannel `json:"channels"`
	PushKey       string                `json:"push_key" doc:"The key that a browser subscribes with."`
	CanEmail      bool                  `json:"can_email" doc:"The deployment has an address to send from."`
	DigestProblem string                `json:"digest_problem,omitempty"`
}

// NotificationChannel is one place where a member is notified.
type NotificationChannel struct {
	ID       string    `json:"id"`
	Kind     string    `json:"kind"`
	Label    string    `json:"label"`
	AddedAt  time.Time `json:"added_at"`
	Failures int       `json:"failures,omitempty" doc:"How many sends in a row have failed."`
	Problem  string    `json:"problem,omitempty"`
}

// PushSubscription is what a browser's push manager gives.
type PushSubscription struct {
	Endpoint string `json:"endpoint" maxLength:"2000"`
	P256DH   string `json:"p256dh" maxLength:"100"`
	Auth     string `json:"auth" maxLength:"100"`
	Label    string `json:"label" minLength:"1" maxLength:"80"`
}
