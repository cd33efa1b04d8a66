package install

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"reflect"
	"slices"
	"strings"

	"github.com/beckon/beckon/clients/cli/settingsfile"
)

// Hook is an entry in the layout that several agents share: {"hooks": {EVENT: [{"matcher", "hooks": [HANDLER]}]}}.
type Hook struct {
	Event, Matcher string
	Handler        Handler
}

// Handler is a command that an agent runs. With Args it runs with no shell, so any path is safe.
type Handler struct {
	Type    string   `json:"type"`
	Command string   `json:"command"`
	Args    []string `json:"args,omitempty"`
	// Timeout is in seconds.
	Timeout     float64 `json:"timeout,omitempty"`
	AsyncRewake bool    `json:"asyncRewake,omitempty"`
	// RewakeMessage introduces a rewake to the model, and RewakeSummary to the person.
	RewakeMessage string `json:"rewakeMessage,omitempty"`
	RewakeSummary string `json:"rewakeSummary,omitempty"`
	// StatusMessage shows in the terminal while the hook runs.
	StatusMessage string `json:"statusMessage,omitempty"`
}

type group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// Hooks is all that Beckon wants of one kind of agent.
type Hooks struct {
	Kind, Binary string
	Wanted       []Hook
}

// placed is one of Beckon's hooks in a file.
type placed struct {
	Hook
	at settingsfile.Path
}

// program returns the binary that a handler runs, if it is Beckon's hook, wherever that binary is or was.
func (h Hooks) program(handler Handler) (string, bool) {
	program, ours := handler.Command, len(handler.Args) >= 2 && handler.Args[0] == "hook" && handler.Args[1] == h.Kind
	if quoted, ok := shellProgram(program, h.Kind); ok && handler.Args == nil {
		program, ours = quoted, true
	} else if handler.Args == nil && !strings.ContainsAny(program, ";&|<>=`\n") {
		// Written by hand for a shell. A longer script that includes the hook is the person's own.
		program, ours = strings.CutSuffix(strings.TrimSpace(program), " hook "+h.Kind)
		program = strings.Trim(program, `"'`)
	}
	name := baseName(program)
	return program, ours && (strings.HasPrefix(name, "beckon") || name == baseName(h.Binary))
}

// baseName knows both separators, since a settings file may have been copied from another system.
func baseName(path string) string { return strings.ToLower(path[strings.LastIndexAny(path, `/\`)+1:]) }

func (h Hooks) find(file *settingsfile.File) (found []placed) {
	for _, event := range file.Children(settingsfile.Path{"hooks"}) {
		for _, group := range file.Children(event) {
			for _, at := range file.Children(group.In("hooks")) {
				p := placed{Hook{Event: event[1]}, at}
				file.Decode(group.In("matcher"), &p.Matcher)
				file.Decode(at, &p.Handler)
				if _, ours := h.program(p.Handler); ours {
					found = append(found, p)
				}
			}
		}
	}
	return found
}

// Put makes Beckon's hooks in the file the wanted ones. One that is out of date is repaired where it stands.
func (h Hooks) Put(file *settingsfile.File) error {
	missing := slices.Clone(h.Wanted)
	var surplus []placed
	for _, p := range h.find(file) {
		i := slices.IndexFunc(missing, p.fills)
		if i < 0 {
			surplus = append(surplus, p)
			continue
		}
		if !reflect.DeepEqual(p.Handler, missing[i].Handler) {
			if err := file.Replace(p.at, missing[i].Handler); err != nil {
				return err
			}
		}
		missing = slices.Delete(missing, i, i+1)
	}
	for _, hook := range missing {
		if err := file.Append(settingsfile.Path{"hooks", hook.Event}, hook.group()); err != nil {
			return err
		}
	}
	return remove(file, surplus)
}

// fills reports whether this is the wanted hook, but for its binary and its time-out.
func (h Hook) fills(wanted Hook) bool {
	return h.Event == wanted.Event && h.Matcher == wanted.Matcher && h.Handler.AsyncRewake == wanted.Handler.AsyncRewake &&
		(h.Handler.Args == nil || slices.Equal(h.Handler.Args, wanted.Handler.Args))
}

func (h Hook) group() group { return group{h.Matcher, []Handler{h.Handler}} }

// Remove takes Beckon's hooks out of the file.
func (h Hooks) Remove(file *settingsfile.File) error { return remove(file, h.find(file)) }

// remove goes backwards, so that the indexes of those still to go stay right.
func remove(file *settingsfile.File, hooks []placed) error {
	for _, p := range slices.Backward(hooks) {
		at := p.at
		if list := at[:len(at)-1]; len(file.Children(list)) == 1 {
			at = list[:len(list)-1] // The group was for this hook alone.
		}
		if err := file.Remove(at); err != nil {
			return err
		}
	}
	return nil
}

// In reports whether the file has any of Beckon's hooks.
func (h Hooks) In(file *settingsfile.File) bool { return len(h.find(file)) > 0 }

// Status says whether the file has all the hooks, and whether their binary is there. Each problem ends with repair.
func (h Hooks) Status(file *settingsfile.File, repair string) Status {
	found := h.find(file)
	if len(found) == 0 {
		return Status{}
	}
	status := Status{File: file.Path()}
	var missing []string
	for _, wanted := range h.Wanted {
		if !slices.ContainsFunc(found, func(p placed) bool { return p.fills(wanted) }) && !slices.Contains(missing, wanted.Event) {
			missing = append(missing, wanted.Event)
		}
	}
	if len(missing) > 0 {
		status.Problems = append(status.Problems, fmt.Sprintf("%s lacks the hooks for %s. %s", status.File, strings.Join(missing, ", "), repair))
	}
	for _, p := range found {
		program, _ := h.program(p.Handler)
		if _, err := exec.LookPath(program); err != nil {
			status.Problems = append(status.Problems, fmt.Sprintf("The hooks in %s run %s, which is gone or can't be run. %s", status.File, program, repair))
			break
		}
	}
	return status
}

// JSON returns a settings file that holds the hooks and nothing else.
func (h Hooks) JSON() string {
	events := map[string][]group{}
	for _, hook := range h.Wanted {
		events[hook.Event] = append(events[hook.Event], hook.group())
	}
	text, _ := json.MarshalIndent(map[string]any{"hooks": events}, "", "  ") // These types always encode.
	return string(text)
}

// Places returns where Beckon's hooks are in the file: hooks, EVENT, the group's index, hooks, the handler's index.
func (h Hooks) Places(file *settingsfile.File) (places []settingsfile.Path) {
	for _, p := range h.find(file) {
		places = append(places, p.at)
	}
	return places
}

// Runs returns the binary that a command line runs, if that line is Beckon's hook.
func (h Hooks) Runs(command string) (binary string, ours bool) {
	return h.program(Handler{Command: command})
}
