package hook_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/beckon/beckon/clients/cli/run"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAnEarlierLifeThatIsHeardOfLateLeavesTheCardAlone(t *testing.T) {
	w := newWorld(t)
	w.meddle(func(rw http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/report") {
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(rw, r)
	})
	first, resumed := w.session(), w.session()
	resumed.id = first.id
	first.send("session-start")
	first.send("session-end")
	resumed.send("session-start", object{"source": "resume"})
	hook := resumed.start(asks)
	card := w.card()

	w.mend()
	w.until("the outbox is sent", func() bool {
		batch, err := run.For(filepath.Join(w.home, ".beckon"), "claude-code", first.id).NextBatch()
		return err == nil && batch.Life == ""
	})
	w.answer(card, allow)
	hook.prints(allowed)
}

func TestARequestWhoseReplyWasLostIsClosedWhenTheHookGivesUp(t *testing.T) {
	s := newWorld(t).session()
	var tries atomic.Int32
	s.meddle(func(rw http.ResponseWriter, r *http.Request, server http.Handler) {
		switch {
		case !strings.HasSuffix(r.URL.Path, "/requests"):
			server.ServeHTTP(rw, r)
		case tries.Add(1) == 1:
			server.ServeHTTP(httptest.NewRecorder(), r)
			rw.WriteHeader(http.StatusBadGateway)
		default:
			// A hotel's sign-in page.
			rw.WriteHeader(http.StatusForbidden)
		}
	})
	s.send(asks)
	s.cards(0)
}

func TestAnAgentLostToARestartIsEndedByTheNextAgent(t *testing.T) {
	w := newWorld(t)
	before := w.session()
	before.send("session-start")
	lost := w.agentIs(beckon.Idle)

	// A restart leaves a folder with no process and no courier. Taking the folder away for a while makes its courier exit.
	folder := run.For(filepath.Join(w.home, ".beckon"), "claude-code", before.id)
	here, aside := filepath.Join(folder.Home, "run", folder.ID), run.Folder{Home: filepath.Join(w.home, "aside"), ID: folder.ID}
	there := filepath.Join(aside.Home, "run", folder.ID)
	w.must(os.MkdirAll(filepath.Dir(there), 0o700))
	w.must(os.Rename(here, there))
	w.until("the courier has gone", func() bool { return !aside.Taken(run.Courier) })
	before.die()
	w.must(aside.Update(func(s *run.State) { s.Queue(protocol.Event{Type: protocol.EventReply, Text: "last words"}) }))
	w.must(os.Rename(there, here))

	w.meddle(func(rw http.ResponseWriter, r *http.Request, server http.Handler) {
		body, _ := io.ReadAll(r.Body)
		if bytes.Contains(body, []byte("last words")) {
			t.Error("the chat of an agent that had ended was sent")
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(rw, r)
	})
	w.session().send("session-start")
	w.until("only the new agent is left", func() bool {
		agents := w.agents()
		return len(agents) == 1 && agents[0].ID != lost.ID && len(run.All(folder.Home)) == 1
	})
}
