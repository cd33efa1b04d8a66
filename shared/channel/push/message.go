package push

import (
	"fmt"
	"math"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
)

// message is what the service worker gets.
type message struct {
	Tag   string `json:"tag"`
	Title string `json:"title"`
	Body  string `json:"body"`
	URL   string `json:"url"`
	// Request is the API's path of an open request, and Buttons the decisions to offer.
	Request string            `json:"request,omitempty"`
	Buttons []beckon.Decision `json:"buttons,omitempty"`
	Closed  bool              `json:"closed,omitempty"`
}

func announcement(to channel.To, card channel.Card) message {
	m := message{
		Tag: beckon.DeriveID(to.WorkspaceID, card.ID), URL: card.URL,
		Title:   channel.Title(card.Agent, card.Kind) + " · " + card.Project,
		Request: "/v1/workspaces/" + to.WorkspaceID + "/requests/" + card.ID,
	}
	if card.Reminder {
		m.Title = fmt.Sprintf("%.0f min left: %s", math.Ceil(card.Left.Minutes()), m.Title)
	}
	if card.Call == nil {
		return m
	}
	line, whole := channel.Glance(card.Call)
	switch m.Body = line; {
	case whole:
		m.Buttons = []beckon.Decision{beckon.Allow, beckon.Deny}
	case card.Kind != beckon.Question:
		m.Buttons = []beckon.Decision{beckon.Deny}
	}
	return m
}
