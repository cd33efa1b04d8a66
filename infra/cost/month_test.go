//go:build slow

package cost_test

import (
	"crypto/rand"
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

// budget is in dollars for each developer.
const budget = 12.00 / 50

var (
	developers = flag.Int("developers", 50, "the size of the workspace")
	notified   = flag.Bool("notified", true, "whether each developer gets push notifications")
)

// The month. Tool calls aren't here, since they send nothing.
const (
	agentsEach, projects = 3, 10
	days, hours          = 22, 8
	// Of each developer, each day.
	turns, requests, sent = 60, 30, 10
	// A turn's length, the time a person takes to answer, and the time each day that they spend in the app.
	turnLasts, answerTakes, inApp = 4 * time.Minute, 30 * time.Second, time.Hour
)

// The clients' timers, which the test follows and doesn't run.
const (
	workday        = hours * time.Hour
	socketLasts    = 2 * time.Hour
	keepaliveEvery = 8 * time.Minute
	presenceEvery  = 45 * time.Second
	fullReadEvery  = 10 * time.Minute
	// A tab reads the open requests at one rate while in use, and at another while hidden.
	usedReadEvery, hiddenReadEvery = 40 * time.Second, 5 * time.Minute
	// A courier checks in this often after it starts, and this long after a turn.
	firstCheckIns, checkInAfterTurn = 8, time.Minute
)

var hookPolls = sdk.Backoff{First: 5 * time.Second, Longest: sdk.LongestPoll}

// polls is how many times, on average, a client asks during a silence.
func polls(backoff sdk.Backoff, silence time.Duration) float64 {
	const samples = 1000
	n := 0
	for range samples {
		backoff.Reset()
		for at := backoff.Next(); at < silence; at += backoff.Next() {
			n++
		}
	}
	return float64(n) / samples
}

func per(span, every time.Duration) float64 { return float64(span) / float64(every) }

type activity struct {
	name  string
	daily float64
	used  usage
}

// day plays each thing that a developer's agents and tab do, once, and says how often a day has it.
func day(tm *team) []activity {
	// A minute passes before each, as it would, and "last seen" is then due.
	meter := func(name string, daily float64, do func()) activity {
		tm.Advance(time.Minute)
		return activity{name, daily, tm.meter(do)}
	}
	agent := func(rest string) string { return tm.path("/agents/" + tm.standing.AgentID + rest) }
	note := func(n beckon.Note) protocol.Event { return protocol.Event{Type: protocol.EventNote, Note: n} }
	readOpen := func() { tm.http(tm.browser.Get(tm.path("/requests?state=open"))) }
	readShown := func() {
		readOpen()
		tm.http(tm.browser.Get(agent("")))
		tm.http(tm.browser.Get(agent("/chat?newest=true")))
	}
	rest := workday*agentsEach/turns - turnLasts
	quiet := agentsEach*firstCheckIns + turns*(1+math.Floor(per(rest-checkInAfterTurn, beckon.Heartbeat)))
	// At every second heartbeat an agent's time in the sweep's index moves on.
	renewals := agentsEach * per(workday, 2*beckon.Heartbeat)
	renew := func() activity {
		tm.Advance(beckon.Heartbeat)
		return meter("A check-in that moves the sweep's index", renewals, func() { tm.report() })
	}
	// Nobody types while a turn lasts, so each one's end is announced.
	finished := state(beckon.Idle)
	finished.TerminalIdle = true
	turn := func() {
		tm.report(note(beckon.NoteInstruction), state(beckon.Working))
		tm.report(protocol.Event{Type: protocol.EventReply, Text: strings.Repeat("Done. ", 150)}, note(beckon.NoteTurnFinished), finished)
	}
	// Turns and requests fall evenly over the day, and so some in the hour in the app.
	present := per(inApp, workday)
	meterInApp := func(name string, daily float64, do func()) activity {
		tm.Advance(time.Minute)
		tm.browser.Post(tm.path("/presence"), protocol.Presence{}).Want(204)
		return activity{name, daily * present, tm.meter(do)}
	}
	return []activity{
		meter("A turn", turns*(1-present), turn),
		meterInApp("A turn, while in the app", turns, turn),
		meter("A request", requests*(1-present), tm.request),
		meterInApp("A request, while in the app", requests, tm.request),
		meter("A message", sent, func() {
			tm.http(tm.browser.Post(agent("/messages"), protocol.NewMessage{Text: "Run the tests, and commit if they pass."}))
			tm.report()
			id := tm.http(tm.computer.Post("/v1/ingest/messages/claim", protocol.Claim{Agent: tm.agent})).String("items.0.id")
			tm.report(protocol.Event{Type: protocol.EventReceipt, Message: id, Receipt: beckon.Handed})
		}),
		meter("An agent's check-in", quiet-renewals, func() { tm.report() }),
		meter("An agent's socket", agentsEach*per(workday, socketLasts), func() {
			socket := tm.listen()
			tm.report()
			tm.report()
			tm.hangUp(socket)
		}),
		meter("A tab's socket", per(workday, socketLasts), func() {
			tm.hangUp(tm.tab)
			tm.openTab()
		}),
		meter("A tab's full read", per(inApp, fullReadEvery), func() {
			for cursor, more := "", true; more; {
				cursor, more = tm.http(tm.browser.Get(tm.path("/agents?limit=500&cursor=" + cursor))).Value("next").(string)
			}
			readShown()
		}),
		meter("A tab's read of open requests", per(inApp, usedReadEvery)+per(workday-inApp, hiddenReadEvery), readOpen),
		meter("A tab shown, then hidden", requests, func() {
			tm.watch(protocol.Watch{Agent: tm.standing.AgentID})
			readShown()
			tm.watch(protocol.Watch{})
		}),
		meter("A tab's presence", per(inApp, presenceEvery), func() { tm.http(tm.browser.Post(tm.path("/presence"), protocol.Presence{})) }),
		renew(),
		meter("An agent's start and end", agentsEach, func() {
			tm.report(protocol.Event{Type: protocol.EventEnd})
			tm.invoke(plan.Expire, []byte(plan.Schedules[0].Payload))
			tm.startAgent("project-0")
		}),
		{"Staying connected", agentsEach + 1, usage{socketMinutes: workday.Minutes(), messages: per(workday, keepaliveEvery)}},
	}
}

func (tm *team) request() {
	id := rand.Text()
	collect := func() {
		tm.http(tm.computer.Post("/v1/ingest/requests/"+id+"/collect", protocol.Collect{Agent: tm.agent}))
	}
	socket := tm.listen()
	tm.seq++
	tm.http(tm.computer.Post("/v1/ingest/requests", protocol.Ask{Agent: tm.agent, ID: id, Seq: tm.seq, Call: protocol.Call{
		Kind: beckon.Permission, Detail: beckon.DetailFull, Tool: "Bash", Action: protocol.Run,
		Summary: "npm test -- --run src/login", Arguments: `{"command": "` + strings.Repeat("x", 400) + `"}`,
	}}))
	// The hook also reads when its socket opens, and a moment later.
	for range 2 + int(math.Round(polls(hookPolls, answerTakes))) {
		collect()
	}
	tm.Advance(answerTakes)
	tm.http(tm.browser.Post(tm.path("/requests/"+id+"/answer"), protocol.Answer{Decision: beckon.Allow}))
	collect()
	tm.report() // The courier hears the doorbell too.
	tm.hangUp(socket)
	tm.report(protocol.Event{Type: protocol.EventOutcome, Request: id, Outcome: beckon.Delivered}, state(beckon.Working))
	if !*notified {
		// The timer is then set for the deadline. Its invocation is counted with its start.
		tm.Invoke(plan.Expire, map[string]string{"workspace": tm.workspace, "request": id})
	}
}

func TestAMonthCostsNoMoreThanItsBudget(t *testing.T) {
	tm, developers := newTeam(t, *developers), float64(*developers)
	// After a year, with an audit entry of half a kilobyte for each answer and message.
	month := usage{activeUsers: developers, alarms: 4, metrics: 2, secrets: 1, storedGB: 12 * days * developers * (requests + sent) * 500 / 1e9}
	month.add(tm.meter(func() { tm.invoke(plan.Expire, []byte(plan.Schedules[0].Payload)) }), per(30*24*time.Hour, plan.Schedules[0].Every))

	out := t.Output()
	fmt.Fprintln(out, "| activity | a day, for each developer | HTTP calls | read units | write units | a month |\n| --- | --: | --: | --: | --: | --: |")
	fixed := month.dollars()
	for _, a := range day(tm) {
		times := a.daily * developers * days
		month.add(a.used, times)
		fmt.Fprintf(out, "| %s | %.3g | %.0f | %.0f | %.0f | $%.2f |\n", a.name, a.daily, a.used[httpCalls], a.used[readUnits], a.used[writeUnits], a.used.dollars()*times)
	}
	fmt.Fprintf(out, "| The sweep, and what is billed by the month | | | | | $%.2f |\n", fixed)
	fmt.Fprintln(out, "\n| billed for | amount | a month |\n| --- | --: | --: |")
	for _, u := range units {
		fmt.Fprintf(out, "| %s | %.0f | $%.2f |\n", u.name, month[u], month[u]*u.price)
	}
	fmt.Fprintf(out, "| **Total** | | **$%.2f** |\n", month.dollars())
	if month.dollars() > budget*developers {
		t.Errorf("the month costs $%.2f, and its budget is $%.2f", month.dollars(), budget*developers)
	}
}
