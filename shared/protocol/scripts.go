package protocol

import (
	"crypto/ecdh"
	"encoding/base64"
	"fmt"

	"github.com/beckon/beckon/shared/beckon"
)

// Port is a network port that a program wants opened.
type Port struct {
	Number    int    `json:"number" minimum:"1" maximum:"65535"`
	Direction string `json:"direction" enum:"in,out" doc:"In takes connections on the port, and out makes them to it."`
}

// Secret is a value that a program wants and that neither the server nor a model may see.
type Secret struct {
	Name string `json:"name" pattern:"^[A-Za-z_][A-Za-z0-9_]{0,79}$"`
	// File and Command say where the value will go. One of them is needed.
	File    string `json:"file,omitempty" doc:"The new file that will hold the value."`
	Command string `json:"command,omitempty" doc:"The command that will get the value in its environment."`
	Key     string `json:"key" maxLength:"88" doc:"A one-time ECDH P-256 public key: its uncompressed point, in base64."`
}

// The parts of a sealed secret, in bytes: the sender's one-time public key, then AES-GCM's nonce, ciphertext and tag.
const (
	sealedKeyBytes = 65
	sealedOverhead = sealedKeyBytes + 12 + 16
)

// Check reports what keeps a call from being put to a person. The call must have been fitted.
func (c Call) Check() error {
	switch {
	case !c.Showable():
		return beckon.BadField("call.questions", "must be 1 to %d questions, each with text and 1 to %d labelled options", beckon.MaxQuestions, beckon.MaxOptions)
	case c.Kind == beckon.Port && c.Port == nil:
		return beckon.BadField("call.port", "is needed in a port request")
	case c.Kind != beckon.Secret:
		return nil
	case c.Secret == nil:
		return beckon.BadField("call.secret", "is needed in a secret request")
	case (c.Secret.File == "") == (c.Secret.Command == ""):
		return beckon.BadField("call.secret", "needs either a file or a command")
	}
	point, err := base64.StdEncoding.DecodeString(c.Secret.Key)
	if _, notPoint := ecdh.P256().NewPublicKey(point); err != nil || notPoint != nil {
		return beckon.BadField("call.secret.key", "is not a P-256 public key in base64")
	}
	return nil
}

// resource fits a request for a port or a secret. Its reason is sent at any detail, since that is what a person judges by.
func (f *fitter) resource(c Call, out *Call) {
	out.Description = Line(c.Description, beckon.MaxSummaryChars)
	if c.Kind == beckon.Port {
		out.Port = c.Port
	} else if s := c.Secret; s != nil {
		out.Secret = &Secret{s.Name, f.exact(s.File, beckon.MaxSummaryChars), f.exact(s.Command, beckon.MaxSummaryChars), s.Key}
	}
}

// scriptHeadline is empty for a call that has no title and asks for no port or secret.
func (c Call) scriptHeadline() string {
	switch {
	case c.Port != nil:
		return fmt.Sprintf("Open port %d, %sbound", c.Port.Number, c.Port.Direction)
	case c.Secret != nil:
		return "The secret " + c.Secret.Name
	}
	return c.Title
}

// ParseSealed splits a sealed secret into the sender's key and the rest.
func ParseSealed(sealed string) (sender *ecdh.PublicKey, box []byte, err error) {
	raw, err := base64.StdEncoding.DecodeString(sealed)
	if err == nil && len(raw) > sealedOverhead {
		if sender, err = ecdh.P256().NewPublicKey(raw[:sealedKeyBytes]); err == nil {
			return sender, raw[sealedKeyBytes:], nil
		}
	}
	return nil, nil, beckon.BadField("sealed", "must be the value, encrypted to the request's key")
}

// forSecret leaves no field in which the value could travel in clear.
func (a Answer) forSecret(call Call) error {
	switch {
	case a.Feedback != "":
		return beckon.BadField("feedback", "a secret takes no text in clear")
	case len(a.Answers) > 0:
		return beckon.BadField("answers", "a secret takes no text in clear")
	case a.Decision == beckon.Deny:
		return nil
	case a.Decision != beckon.Reply:
		return beckon.BadField("decision", "a secret doesn't take %q", a.Decision)
	case !call.Complete():
		return ErrIncomplete
	}
	_, _, err := ParseSealed(a.Sealed)
	return err
}
