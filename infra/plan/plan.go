// Package plan describes a deployment as plain data: its tables, functions,
// routes, schedules and timer. The CDK app turns it into a stack and
// beckon-local runs it, so the two can't drift apart. It imports no CDK.
package plan

import "time"

// The HTTP API and the WebSocket API each have one stage.
const (
	// HTTPStage adds nothing to a path.
	HTTPStage = "$default"
	// SocketStage is the first segment of the socket's and the callback's paths.
	SocketStage = "live"
)

// Schedule invokes a function at a fixed rate.
type Schedule struct {
	Name     string
	Every    time.Duration
	Function string
	// Payload is the event, as JSON.
	Payload string
}

// Schedules lists the recurring work.
var Schedules = []Schedule{
	{Name: "sweep", Every: time.Minute, Function: Expire, Payload: `{"sweep":true}`},
}
