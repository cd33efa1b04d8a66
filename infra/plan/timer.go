package plan

import "time"

// Step is one stage of a request's timer: wait, then invoke a function with the
// execution's input, unchanged. Each step costs two state transitions.
type Step struct {
	Name string
	// Until names the input's field that holds the RFC 3339 time to wait for.
	// A time in the past doesn't wait.
	Until    string
	Function string
}

// Timer lists the steps that run, in order, for each stored request. There is only one, since
// transitions are the largest cost: it takes the moment that must be exact, and the sweep takes the rest.
var Timer = []Step{
	{Name: "Expire", Until: "at", Function: Expire},
}

// A step whose function fails is tried again this often, with a pause that doubles.
const (
	StepRetries    = 5
	StepRetryPause = 2 * time.Second
)
