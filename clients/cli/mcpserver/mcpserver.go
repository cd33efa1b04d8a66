// Package mcpserver offers what scripts can ask of a person to any MCP client.
package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/beckon/beckon/clients/cli/script"
	"github.com/beckon/beckon/clients/cli/secret"
	"github.com/beckon/beckon/shared/protocol"
)

// progressEvery is well inside the minute after which clients give up on a silent call.
const progressEvery = 15 * time.Second

type limit struct {
	TimeoutSeconds int `json:"timeout_seconds,omitempty" jsonschema:"How long to wait: an hour at most, and if left out."`
}

func (l limit) waiting() script.Waiting {
	return script.Waiting{Timeout: time.Duration(min(max(l.TimeoutSeconds, -1), 1<<20)) * time.Second}
}

type askInput struct {
	Text    string   `json:"text" jsonschema:"The question."`
	Options []string `json:"options,omitempty" jsonschema:"Up to 6 choices. With none, the person writes an answer."`
	Draft   string   `json:"draft,omitempty" jsonschema:"In place of options: a whole text to approve, such as a pull request."`
	limit
}

type portInput struct {
	Port      int    `json:"port" jsonschema:"From 1 to 65535."`
	Direction string `json:"direction" jsonschema:"'in' to take connections on the port, or 'out' to make them to it."`
	Reason    string `json:"reason" jsonschema:"Why it is needed, in a sentence."`
	limit
}

// secretInput has no command: running one from here would pass by the client's own permissions and sandbox.
type secretInput struct {
	Name   string `json:"name" jsonschema:"Spelled like an environment variable, such as STRIPE_KEY."`
	Reason string `json:"reason" jsonschema:"Why it is needed, in a sentence."`
	File   string `json:"file" jsonschema:"The path of a file that doesn't exist yet, which will hold the value."`
	limit
}

// Serve speaks MCP on standard input and output until the client leaves. Word gives a failure its words.
func Serve(ctx context.Context, version string, word func(error) error) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "beckon", Version: version}, nil)
	add(ctx, server, word, "ask", "Ask a person a question, or to approve a draft, and wait. An error is never a yes.", ask)
	add(ctx, server, word, "port_request", "Ask a person whether a network port may be opened, and wait. It opens nothing itself. An error is never a yes.",
		func(ctx context.Context, in portInput) (string, error) {
			by, err := script.Port(ctx, protocol.Port{Number: in.Port, Direction: in.Direction}, in.Reason, in.waiting())
			return "Allowed by " + by + ".", err
		})
	add(ctx, server, word, "secret_request", "Ask a person for a secret, and wait. It goes to a new file that only this user can read, and is never returned.",
		func(ctx context.Context, in secretInput) (string, error) {
			by, err := secret.ToFile(ctx, in.Name, in.Reason, in.File, in.waiting())
			return fmt.Sprintf("%s gave %s, and it is in %s. Pass that file to the program that needs it, and don't read or print it.", by, in.Name, in.File), err
		})
	return server.Run(ctx, &mcp.StdioTransport{})
}

func ask(ctx context.Context, in askInput) (string, error) {
	if in.Draft == "" {
		reply, err := script.Ask(ctx, in.Text, in.Options, in.waiting())
		if reply.Spawner {
			return "The agent that started this worker answered, and no person did:\n" + reply.String(), err
		}
		return reply.By + " answered:\n" + reply.String(), err
	}
	if len(in.Options) > 0 {
		return "", errors.New("a draft is approved or sent back, and takes no options")
	}
	by, err := script.Approve(ctx, in.Text, in.Draft, in.waiting())
	return "Approved by " + by + ".", err
}

// add offers a tool. Its waits end with serving too, so that a client's leaving withdraws them.
func add[In any](serving context.Context, server *mcp.Server, word func(error) error, name, description string, do func(context.Context, In) (string, error)) {
	mcp.AddTool(server, &mcp.Tool{Name: name, Description: description}, func(ctx context.Context, call *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(serving, cancel)()
		go reportProgress(ctx, call)
		text, err := do(ctx, in)
		if err != nil {
			return nil, nil, word(err)
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
}

func reportProgress(ctx context.Context, call *mcp.CallToolRequest) {
	progress := mcp.ProgressNotificationParams{ProgressToken: call.Params.GetProgressToken(), Message: "Waiting for a person in Beckon"}
	for ticks := time.Tick(progressEvery); progress.ProgressToken != nil; {
		progress.Progress++
		_ = call.Session.NotifyProgress(ctx, new(progress)) // A client that has left ends the call.
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
