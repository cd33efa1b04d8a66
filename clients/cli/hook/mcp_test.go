package hook_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestTheOfficialMCPClientAsksThroughBeckon(t *testing.T) {
	w := newWorld(t)
	// The test is the agent, and so the server's parent.
	s := w.session()
	s.env = []string{"HOME=" + w.home, "CLAUDE_PID=" + strconv.Itoa(os.Getpid())}
	s.send("user-prompt-submit")
	agent := w.agentIs(beckon.Working)

	command := exec.Command(binary, "mcp")
	command.Env, command.Dir = []string{"HOME=" + w.home}, w.project
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	w.must(err)
	tools, err := client.ListTools(t.Context(), nil)
	w.must(err)
	var names []string
	for _, tool := range tools.Tools {
		names = append(names, tool.Name)
	}
	if strings.Join(names, " ") != "ask port_request secret_request" {
		t.Fatalf("the tools are %v", names)
	}
	call := func(name string, arguments object) chan string {
		result := make(chan string, 1)
		go func() {
			reply, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: arguments})
			if err != nil {
				result <- err.Error()
				return
			}
			result <- map[bool]string{true: "error: ", false: "ok: "}[reply.IsError] + reply.Content[0].(*mcp.TextContent).Text
		}()
		return result
	}

	asked := call("ask", object{"text": "Which?", "options": []string{"This", "That"}})
	w.card()
	port := call("port_request", object{"port": 8080, "direction": "in", "reason": "Preview", "timeout_seconds": 600})
	w.cards(2)
	secret := call("secret_request", object{"name": "TOKEN", "reason": "Publish", "file": "token"})
	cards := map[beckon.RequestKind]protocol.Request{}
	for _, card := range w.cards(3) {
		if cards[card.Kind] = card; card.AgentID != agent.ID {
			t.Fatalf("a card is %s's", card.Agent)
		}
	}
	if file := cards[beckon.Secret].Call.Secret.File; file != filepath.Join(w.project, "token") {
		t.Fatalf("the secret would go to %s", file)
	}
	w.answer(cards[beckon.Port], allow)
	contains(t, <-port, "ok: Allowed by")
	w.answer(cards[beckon.Secret], deny)
	contains(t, <-secret, "error: ", "said no")
	w.answer(cards[beckon.Question], answering(object{"picks": []int{1}, "text": "For now"}))
	contains(t, <-asked, "ok: ", "answered:\nThat\nFor now")
	contains(t, <-call("port_request", object{"port": 0, "direction": "in", "reason": "x"}), "error: ", "1 to 65535")
	w.agentIs(beckon.Working)

	call("ask", object{"text": "Merge?", "draft": "A change"})
	card := w.card()
	w.must(command.Process.Signal(syscall.SIGTERM))
	w.ends(card, beckon.MovedOn, beckon.WhyWithdrawn)
	_ = client.Close()
}

func TestAnMCPClientThatLeavesWithdrawsItsRequest(t *testing.T) {
	w := newWorld(t)
	command := exec.CommandContext(t.Context(), binary, "mcp")
	command.Env = []string{"HOME=" + w.home}
	in, err := command.StdinPipe()
	w.must(err)
	w.must(command.Start())
	_, err = in.Write([]byte(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"ask","arguments":{"text":"Anyone?"}}}
`))
	w.must(err)
	card := w.card()
	w.must(in.Close())
	w.ends(card, beckon.MovedOn, beckon.WhyWithdrawn)
	_ = command.Wait()
}
