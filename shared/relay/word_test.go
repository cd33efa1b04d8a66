package relay

import (
	"strings"
	"testing"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/protocol"
)

func TestADraftIsRefusedNotSentBackToPlanning(t *testing.T) {
	var card channel.Card
	card.Call = &protocol.Call{Kind: beckon.Plan, Plan: "Dear all", Script: true}
	m, _ := word(card, func(body string) int { return len(body) })
	if !strings.HasSuffix(m.Note, "A draft is approved only in Beckon.") || len(m.Buttons) != 1 || m.Buttons[0].Label != "Deny" {
		t.Errorf("the message is %+v", m)
	}
}
