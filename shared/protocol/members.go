package protocol

import (
	"time"

	"github.com/beckon/beckon/shared/beckon"
)

// Member is a person in a workspace, or an address invited to it.
type Member struct {
	ID      string      `json:"id"`
	Email   string      `json:"email"`
	Name    string      `json:"name" doc:"What to call the member: their name, or else their address."`
	Role    beckon.Role `json:"role" enum:"owner,approver,developer,viewer"`
	Invited bool        `json:"invited" doc:"They have not signed in since they were invited."`
	// AdmittedBy names the domain or group, for someone who came in by a rule.
	AdmittedBy string    `json:"admitted_by,omitempty" doc:"The domain or group that let them in."`
	SignedInAt time.Time `json:"signed_in_at,omitzero" doc:"For owners, and the member themselves."`

	Invitation *Invitation `json:"invitation,omitempty" doc:"Only in the reply that made it."`
}

// Mail is what became of an invitation's email.
type Mail string

// The fates of an invitation's email.
const (
	// MailSent went out from Cognito, with a temporary password.
	MailSent Mail = "sent"
	// MailNone wasn't needed: the person has an account, or the issuer is the team's own.
	MailNone Mail = "none"
	// MailCapped met Cognito's daily cap, so the inviter passes the password on.
	MailCapped Mail = "capped"
	// MailFailed left the person without a password. Inviting again sends one.
	MailFailed Mail = "failed"
)

// Invitation is what the inviter may pass on. It is shown once.
type Invitation struct {
	Link      string    `json:"link,omitempty" doc:"Works once."`
	ExpiresAt time.Time `json:"expires_at,omitzero" doc:"Of the link. A verified address needs no link, and can join later too."`
	Mail      Mail      `json:"mail" enum:"sent,none,capped,failed"`
	Password  string    `json:"temporary_password,omitempty" doc:"With capped: pass it on with the link."`
	Advice    string    `json:"advice" doc:"What the inviter should do next, in a sentence."`
}

// NewMember invites one address.
type NewMember struct {
	Email string      `json:"email" minLength:"1" maxLength:"500"`
	Role  beckon.Role `json:"role,omitempty" enum:"owner,approver,developer,viewer" doc:"Developer if left out."`
}

// MemberChange gives a member another role.
type MemberChange struct {
	Role beckon.Role `json:"role" enum:"owner,approver,developer,viewer"`
}

// NewInvitations invites every address in a pasted list.
type NewInvitations struct {
	Addresses string      `json:"addresses" minLength:"1" doc:"Up to 200, however they are separated or capitalised."`
	Role      beckon.Role `json:"role,omitempty" enum:"owner,approver,developer,viewer" doc:"Developer if left out."`
}

// Invitations says what became of each part of a pasted list.
type Invitations struct {
	Invited []Member  `json:"invited" nullable:"false"`
	Skipped []Skipped `json:"skipped" nullable:"false"`
}

// Skipped is a part of a pasted list that invited nobody.
type Skipped struct {
	Text   string `json:"text"`
	Code   string `json:"code" example:"already_member"`
	Detail string `json:"detail"`
}

// InvitationPreview is what the holder of a link is told before signing in.
type InvitationPreview struct {
	Workspace string      `json:"workspace" doc:"Its name."`
	Email     string      `json:"email"`
	Role      beckon.Role `json:"role" enum:"owner,approver,developer,viewer"`
	SignInURL string      `json:"sign_in_url" doc:"Where the browser goes to accept."`
}
