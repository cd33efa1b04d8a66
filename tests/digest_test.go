package tests

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/localstack/stacktest"
	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

type email struct{ Subject, BodyText, BodyHTML string }

// emails reads what the emulator's SES has taken for this person's workspace.
func (p *person) emails() (all []email) {
	var kept struct{ Messages map[string][]email }
	stacktest.NewClient(p.t, emulatortest.URL(p.t)).Get("/_ministack/ses/messages").Want(200).Into(&kept)
	for _, messages := range kept.Messages {
		all = append(all, messages...)
	}
	return slices.DeleteFunc(all, func(e email) bool { return !strings.Contains(e.BodyText, p.workspace) })
}

func TestTheDigestComesAtThePersonsOwnHourWithNoContentUntilTheyUnsubscribe(t *testing.T) {
	stack, maya := startTeam(t)
	a := maya.startAgent(beckon.RemoteOwn, func(who *protocol.Identity) { who.Project.Name = "<b>shop" })
	there := stack.Now().In(sure(time.LoadLocation("Asia/Tokyo")))
	maya.choose(protocol.NotificationChoices{Zone: "Asia/Tokyo", DigestAt: there.Add(10 * time.Minute).Format("15:04")})
	id := a.ask(command("echo " + marker))
	after := func(d time.Duration, want int) []email {
		t.Helper()
		if stack.Advance(d); len(maya.emails()) != want {
			t.Fatalf("got %+v, want %d emails", maya.emails(), want)
		}
		return maya.emails()
	}
	after(5*time.Minute, 0)
	got := after(6*time.Minute, 1)[0]
	if got.Subject != "1 request is waiting in Acme" || !strings.Contains(got.BodyHTML, "/requests/"+id) || !strings.Contains(got.BodyText, "JST") ||
		strings.Contains(got.BodyText+got.BodyHTML, marker) || strings.Contains(got.BodyHTML, "<b>") {
		t.Errorf("got %+v", got)
	}
	after(5*time.Minute, 1)
	// The next day nothing is waiting.
	after(24*time.Hour, 1)

	link, mailer := regexp.MustCompile(`/auth/unsubscribe\S+`).FindString(got.BodyText), stack.Stranger()
	mailer.Get(link).Want(200)
	mailer.Post(strings.Replace(link, "s=", "s=x", 1), nil).Want(404)
	if maya.Get(maya.path+"/notifications").Value("choices.digest_at") == nil {
		t.Error("following the link, or posting a wrong one, unsubscribed")
	}
	mailer.Post(link, []byte("List-Unsubscribe=One-Click")).Want(200)
	stack.Advance(23*time.Hour + 30*time.Minute)
	a.ask(command("make"))
	after(40*time.Minute, 1)
}
