package script

import (
	"context"
	"errors"
	"slices"
	"strings"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// Reply answers a question.
type Reply struct {
	// Option is as the script gave it, and Text what was typed instead or as well.
	Option string `json:"option,omitempty"`
	Text   string `json:"text,omitempty"`
	// By is the person's name. It is empty when Spawner says that the agent which started the worker answered.
	By      string `json:"by,omitempty"`
	Spawner bool   `json:"spawner,omitempty"`
}

// String is the option and the text, a line each.
func (r Reply) String() string { return strings.Trim(r.Option+"\n"+r.Text, "\n") }

// Ask puts a question, which with no options takes free text.
func Ask(ctx context.Context, text string, options []string, w Waiting) (Reply, error) {
	question := protocol.Question{Text: text}
	for _, label := range options {
		question.Options = append(question.Options, protocol.Option{Label: label})
	}
	if strings.TrimSpace(text) == "" {
		return Reply{}, badInput("the question is empty")
	}
	r := request{Waiting: w, offer: offerToSpawners(question)}
	question.Text = signed(text)
	r.call = protocol.Call{Kind: beckon.Question, Questions: []protocol.Question{question}}

	var reply Reply
	decision, err := r.run(ctx)
	answer, bySpawner := errors.AsType[answeredHereError](err)
	switch {
	case bySpawner:
		reply.Spawner = true
	case err != nil:
		return reply, err
	default:
		reply.By, answer.Picks = decision.By.SafeName(), decision.Answer.Answers[0]
	}
	if reply.Text = answer.Text; len(answer.Picks.Picks) > 0 {
		reply.Option = options[answer.Picks.Picks[0]]
	}
	return reply, nil
}

// Approve shows a draft whole, and returns who approved it. It is a plan to the server, so only the app approves it.
func Approve(ctx context.Context, text, draft string, w Waiting) (by string, err error) {
	draft = strings.TrimPrefix(draft, "\uFEFF")
	if strings.TrimSpace(text) == "" || strings.TrimSpace(draft) == "" {
		return "", badInput("a draft and its question each need text")
	}
	return allowedBy(ctx, request{Waiting: w, call: protocol.Call{Kind: beckon.Plan, Title: signed(text), Plan: draft}})
}

// Port returns who allowed the port to be opened.
func Port(ctx context.Context, port protocol.Port, reason string, w Waiting) (by string, err error) {
	switch {
	case port.Number < 1 || port.Number > 65535:
		return "", badInput("the port must be a number from 1 to 65535")
	case !slices.Contains([]string{"in", "out"}, port.Direction):
		return "", badInput("the direction must be in or out")
	case strings.TrimSpace(reason) == "":
		return "", badInput("a reason is needed")
	}
	return allowedBy(ctx, request{Waiting: w, call: protocol.Call{Kind: beckon.Port, Port: &port, Description: signed(reason)}})
}

// Secret gives take the value. The person is told that it arrived only if take succeeds.
func Secret(ctx context.Context, secret protocol.Secret, reason string, w Waiting, take func(value []byte) error) (by string, err error) {
	switch {
	case !isVariableName(secret.Name):
		return "", badInput("the name must be like an environment variable's: up to 80 letters, digits and _, with no digit first")
	case strings.TrimSpace(reason) == "":
		return "", badInput("a reason is needed")
	}
	key, err := sdk.NewSecretKey()
	if err != nil {
		return "", err
	}
	secret.Key = key.Public()
	return allowedBy(ctx, request{
		Waiting: w, call: protocol.Call{Kind: beckon.Secret, Secret: &secret, Description: signed(reason)},
		take: func(id string, d sdk.Decision) error {
			value, err := key.Open(id, secret.Name, d.Answer.Sealed)
			if err != nil {
				return err
			}
			return take(value)
		},
	})
}

func isVariableName(name string) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
	return name != "" && len(name) <= 80 && strings.Contains(letters, name[:1]) && strings.Trim(name, letters+"0123456789") == ""
}

func allowedBy(ctx context.Context, r request) (string, error) {
	decision, err := r.run(ctx)
	if err != nil {
		return "", err
	}
	return decision.By.SafeName(), nil
}
