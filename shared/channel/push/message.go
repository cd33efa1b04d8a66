package push

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/channel"
	"github.com/beckon/beckon/shared/protocol"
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

const (
	bodyChars = 160
	// glanceChars is what a notification shows uncut on any platform that has buttons.
	glanceChars = 60
)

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
	// A lock screen is read by whoever is near.
	line := protocol.Masked(card.Summary, bodyChars)
	if m.Body = line; card.Call.Tool != "" && card.Call.Summary != "" {
		m.Body = card.Call.Tool + ": " + line
	}
	switch {
	case showsAll(card.Call, line) && utf8.RuneCountInString(m.Body) <= glanceChars:
		m.Buttons = []beckon.Decision{beckon.Allow, beckon.Deny}
	case card.Kind != beckon.Question:
		m.Buttons = []beckon.Decision{beckon.Deny}
	}
	return m
}

// showsAll reports whether the line is everything that the call would do.
func showsAll(call *protocol.Call, line string) bool {
	return call.Kind == beckon.Permission && call.Complete() && line != "" && line == call.Summary && !strings.Contains(line, "\n") &&
		len(call.Notes) == 0 && !call.Outside && slices.Contains([]protocol.Action{protocol.Run, protocol.Read, protocol.Fetch, protocol.Search}, call.Action)
}
