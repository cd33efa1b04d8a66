package hook_test

import (
	"os"
	"testing"
)

// With no config.env, each agent's environment has its own BECKON_REMOTE, and the server hears each in turn.
func TestAStricterAgentIsNotOpenedByALooserOneOnItsComputer(t *testing.T) {
	w := newWorld(t)
	w.must(os.Remove(w.home + "/.beckon/config.env"))
	w.owner.Post(w.workspace+"/members", object{"email": "sam@example.com", "role": "approver"}).Want(201)
	sam, seen := w.SignIn("sam@example.com"), map[string]bool{}
	start := func(remote string) (s *session, path string) {
		s = w.session()
		s.env = append(s.env, "BECKON_SERVER="+w.line, "BECKON_KEY="+w.key, "BECKON_DETAIL=full", "BECKON_REMOTE="+remote)
		s.send("session-start")
		w.until("the agent is listed", func() bool { return len(w.agents()) > len(seen) })
		for _, agent := range w.agents() {
			if !seen[agent.ID] {
				seen[agent.ID], path = true, w.workspace+"/agents/"+agent.ID
			}
		}
		return s, path
	}
	_, off := start("off")
	own, ownPath := start("own")
	hook := own.start(asks)
	card := w.card()
	_, team := start("team")

	hello := object{"text": "Hello"}
	sam.Post(team+"/messages", hello).Want(201)
	sam.Post(ownPath+"/messages", hello).Want(403)
	sam.Get(ownPath + "/chat").Want(403)
	sam.Post(w.workspace+"/requests/"+card.ID+"/answer", allow).Want(403)
	w.owner.Post(off+"/messages", hello).Want(403)
	w.answer(card, allow)
	hook.prints(allowed)
}
