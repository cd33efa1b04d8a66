package timers

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/beckon/beckon/localstack/tap"
)

// ARN names the one state machine.
const ARN = "arn:aws:states:us-east-1:000000000000:stateMachine:timer"

// Step Functions admits more, but logs only executions that are named like this.
var validName = regexp.MustCompile(`^[0-9A-Za-z_-]{1,80}$`)

// ServeHTTP answers Step Functions' StartExecution, as for a Standard workflow.
func (t *Timers) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var in struct{ StateMachineArn, Name, Input string }
	switch {
	case r.Header.Get("X-Amz-Target") != "AWSStepFunctions.StartExecution":
		tap.Refuse(w, http.StatusBadRequest, "UnknownOperationException")
	case json.NewDecoder(r.Body).Decode(&in) != nil || !json.Valid([]byte(in.Input)):
		tap.Refuse(w, http.StatusBadRequest, "InvalidExecutionInput")
	case in.StateMachineArn != ARN:
		tap.Refuse(w, http.StatusBadRequest, "StateMachineDoesNotExist")
	case !validName.MatchString(in.Name):
		tap.Refuse(w, http.StatusBadRequest, "InvalidName")
	default:
		t.startExecution(w, in.Name, in.Input)
	}
}

func (t *Timers) startExecution(w http.ResponseWriter, name, input string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch earlier := t.executions[name]; {
	case earlier == nil:
		if err := os.WriteFile(filepath.Join(t.Dir, name), []byte(input), 0o600); err != nil {
			t.Log.Error("saving a timer", "error", err)
			tap.Refuse(w, http.StatusInternalServerError, "InternalFailure")
			return
		}
		t.begin(name, input)
	case earlier.closed || earlier.input != input:
		tap.Refuse(w, http.StatusBadRequest, "ExecutionAlreadyExists")
		return
	}
	_ = json.NewEncoder(w).Encode(map[string]any{
		"executionArn": strings.Replace(ARN, "stateMachine", "execution", 1) + ":" + name,
		"startDate":    t.Clock.Now().Unix(),
	})
}
