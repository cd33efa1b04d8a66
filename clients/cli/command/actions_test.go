package command_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// scripted returns a computer with an actions key, and an agent for it to act on.
func (w team) scripted(t *testing.T) (*computer, *sdk.Agent) {
	c := newComputer(t)
	c.env = append(c.env, "BECKON_SERVER="+w.URL, "BECKON_ACTIONS_KEY="+w.key("actions").String("secret"))
	agent, err := sdk.NewAgent(sdk.Options{Connection: sdk.Connection{Server: w.URL, Key: w.key("report").String("secret")}, Project: "shop", Messages: true})
	must(t, err)
	t.Cleanup(func() { _ = agent.Close() })
	must(t, agent.SetState(t.Context(), beckon.Working))
	return c, agent
}

// raise returns the id of the agent's only open request, and a way to wait for what the agent gets.
func (w team) raise(t *testing.T, agent *sdk.Agent, call protocol.Call) (id string, result func() (sdk.Decision, error)) {
	var decision sdk.Decision
	ended := make(chan error, 1)
	go func() {
		var err error
		decision, err = agent.Request(t.Context(), call)
		ended <- err
	}()
	stacktest.Eventually(t, "the request", func() bool { return len(w.get("/requests").Items()) == 1 })
	return w.get("/requests").String("items.0.id"), func() (sdk.Decision, error) {
		err := <-ended
		return decision, err
	}
}

func shellCall(line string) protocol.Call {
	return protocol.Call{Kind: beckon.Permission, Tool: "Bash", Action: protocol.Run, Summary: line}
}

func TestAScriptListsAllowsAndDenies(t *testing.T) {
	w := newTeam(t)
	c, agent := w.scripted(t)
	name := agent.Standing().Name
	id, result := w.raise(t, agent, shellCall("make deploy"))
	c.run("agents").succeeds("NAME", name, "needs_you", "shop")
	c.run("requests", "--agent", strings.ToLower(name)).succeeds(id, "permission", "  make deploy")
	c.run("__complete", "allow", "").succeeds(id + "\t" + name + ", make deploy")
	var listed protocol.List[protocol.Request]
	must(t, json.Unmarshal([]byte(c.run("requests", "--json").succeeds()), &listed))
	if len(listed.Items) != 1 || listed.Items[0].Call.Summary != "make deploy" {
		t.Errorf("it listed %+v", listed)
	}
	c.run("answer", id, "1").exits(2, []string{"allow or deny"})
	c.run("allow", id, "--scope", "project").exits(2, []string{"offers no such"})
	c.run("allow", id).succeeds("Allowed " + name)
	_, err := result()
	must(t, err)
	c.run("deny", id).exits(5, []string{"already answered"})
	c.run("answer", id, "1").exits(5, []string{"already answered"})
	c.run("requests", "--json").succeeds(`{"items":[],"next":null}`)

	id, result = w.raise(t, agent, protocol.Call{Kind: beckon.Plan, Plan: "Test\nShip"})
	c.run("requests").succeeds("[more] A plan")
	c.run("requests", id).succeeds("  | Test\n  | Ship")
	c.run("allow", id).exits(3, []string{"only in the app"})
	c.run("deny", id, "--feedback", "Test more", "--json").succeeds(`"decision":"deny"`)
	if _, err := result(); err == nil || !strings.Contains(err.Error(), "Test more") {
		t.Errorf("the agent got %v", err)
	}

	id, result = w.raise(t, agent, protocol.Call{Kind: beckon.Plan, Script: true, Title: "Send this?", Plan: "Dear all"})
	c.run("requests", id).succeeds("A draft request", "Draft\n  | Dear all")
	c.run("deny", id).succeeds()
	if _, err := result(); err == nil {
		t.Error("the draft was denied, and its script went on")
	}
}

func TestAQuestionIsAnsweredByLabelNumberOrWords(t *testing.T) {
	w := newTeam(t)
	c, agent := w.scripted(t)
	options := func(labels ...string) (options []protocol.Option) {
		for _, label := range labels {
			options = append(options, protocol.Option{Label: label})
		}
		return options
	}
	id, result := w.raise(t, agent, protocol.Call{Kind: beckon.Question, Questions: []protocol.Question{
		{Text: "How many?", Options: options("2", "4")},
		{Text: "Which?", Multiple: true, Options: options("Mac", "Linux", "Windows")},
		{Text: "Ship?", Options: options("No", "Yes, now")},
		{Text: "When?", Options: options("Today")},
	}})
	c.run("requests", id).succeeds("Question 2 (pick any)", "| 3. Windows")
	c.run("answer", id, "2").exits(2, []string{"takes 4 answers"})
	c.run("answer", id, "2", "BSD", "1", "1").exits(2, []string{`question 2 has no option "BSD"`})
	c.run("answer", id, "2", "mac, 3", "yes, now", "", "--text=", "--text=", "--text=", "--text=Monday").succeeds("Answered")
	decision, err := result()
	must(t, err)
	var got []string
	for _, choice := range decision.Choices {
		got = append(got, strings.Join(choice.Labels, "+")+choice.Text)
	}
	if want := []string{"2", "Mac+Windows", "Yes, now", "Monday"}; !slices.Equal(got, want) {
		t.Errorf("the agent got %q, want %q", got, want)
	}
}

func TestAnAgentIsMessagedByNameOrID(t *testing.T) {
	c, agent := newTeam(t).scripted(t)
	c.run("__complete", "say", "").succeeds(agent.Standing().Name + "\tshop")
	c.run("say", strings.ToUpper(agent.Standing().Name), "Run", "the tests").succeeds("Queued")
	c.start("Then\ncommit\n", c.binary, "say", agent.Standing().AgentID, "-", "--json").succeeds(`"state":"waiting"`)
	c.run("say", "nobody", "Hello").exits(4, []string{`"nobody"`})
	c.run("say", agent.Standing().Name, strings.Repeat("é", 2001)).exits(2, []string{"2000"})
	messages, err := agent.Messages(t.Context())
	must(t, err)
	if len(messages) != 2 || messages[0].Text != "Run the tests" || messages[1].Text != "Then\ncommit" {
		t.Errorf("the agent got %+v", messages)
	}
}

func TestEachFailureOfAScriptHasItsExitCode(t *testing.T) {
	w := newTeam(t)
	c := newComputer(t)
	c.run("agents").fails("BECKON_SERVER")
	c.env = append(c.env, "BECKON_SERVER="+w.URL, "BECKON_KEY="+w.key("report").String("secret"))
	c.run("agents").fails("needs an actions key", "BECKON_ACTIONS_KEY")
	c.run("allow").exits(2, []string{"ID is missing", "beckon allow --help"})
	c.run("say", "Ada").exits(2, []string{"TEXT is missing"})
	c.run("ask", "Which", "region?").exits(2, []string{"put TEXT in quotes"})
	c.run("uninstall", "codex").exits(2, []string{"too many arguments", "beckon uninstall --help"})
	c.run("allow", "").exits(2, []string{"no name or id"})
	c.run("agents", "--yaml").exits(2, []string{"--yaml"})
	c.env = append(c.env, "BECKON_ACTIONS_KEY="+w.key("report").String("secret"))
	c.run("agents").exits(3, []string{"report key"})
	c.env = append(c.env, "BECKON_ACTIONS_KEY="+w.key("actions").String("secret"))
	c.run("allow", "nothing-here").exits(4, []string{"no such request"})
	c.env = append(c.env, "BECKON_SERVER="+deadServer(t))
	c.run("agents").exits(6, []string{"can't be reached"})
}

// The server cleans agents' text too, so this one is a stand-in that doesn't.
func TestAnAgentsTextCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	const nasty = "a\x1b]0;title\x07\u009b2J\u202e\r\tb\nforged row $(id) `id`"
	request := protocol.Request{ID: "r1", Agent: nasty, Project: nasty, Summary: nasty, Complete: true, Call: &protocol.Call{
		Summary: nasty, Questions: []protocol.Question{{Text: nasty, Options: []protocol.Option{{Label: nasty}}}},
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		replies := map[string]any{
			"agents":   protocol.List[protocol.Agent]{Items: []protocol.Agent{{ID: "a1", Name: nasty, Project: nasty}}},
			"requests": protocol.List[protocol.Request]{Items: []protocol.Request{request}},
			"r1":       request, "answer": request,
		}
		_ = json.NewEncoder(w).Encode(replies[path.Base(r.URL.Path)])
	}))
	defer server.Close()
	c := newComputer(t)
	c.env = append(c.env, "BECKON_SERVER="+server.URL, "BECKON_ACTIONS_KEY="+beckon.SpellKey(beckon.NewID(), beckon.NewID(), beckon.NewID(), "actions_x"))
	for _, line := range []string{"agents", "requests", "requests r1", "allow r1", "requests r1 --json", "__complete say a", "__complete deny r"} {
		out := c.run(strings.Fields(line)...).succeeds("forged row")
		if strings.ContainsAny(out, "\x1b\x07\u009b\u202e\r") || regexp.MustCompile(`(?m)^forged`).MatchString(out) ||
			(strings.HasPrefix(line, "__") && strings.ContainsAny(out, "$`")) {
			t.Errorf("beckon %s printed %q", line, out)
		}
	}
	var same protocol.Request
	must(t, json.Unmarshal([]byte(c.run("requests", "r1", "--json").succeeds()), &same))
	if same.Summary != nasty {
		t.Errorf("JSON changed the text to %q", same.Summary)
	}
}
