package claudecode

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/shared/beckon"
)

const (
	questionTool = "AskUserQuestion"
	planTool     = "ExitPlanMode"
)

type toolCall struct {
	Tool  string          `json:"tool_name"`
	Input json.RawMessage `json:"tool_input"`
}

// identify goes by tool and input, since a permission request carries no id.
func (c toolCall) identify() adapter.ToolCall {
	input, result := c.Input, ""
	switch c.Tool {
	case planTool:
		// Its input is gone by the time it has run.
		input = nil
	case questionTool:
		fields := adapter.FieldsOf(c.Input)
		if input = fields["questions"]; fields["answers"] != nil {
			result = digest(fields["answers"])
		}
	}
	return adapter.ToolCall{Key: func() string { return c.Tool + " " + digest(input) }, Result: result}
}

// digest is the same for the same JSON however it is spaced, escaped or ordered.
func digest(raw json.RawMessage) string {
	var value any
	_ = json.Unmarshal(raw, &value) // It is part of valid JSON, or missing.
	return beckon.DeriveID(string(encode(value)))
}

// todos returns how a call that has run changes the todo list, or nil if it doesn't.
func (c toolCall) todos(event []byte) func([]adapter.Todo) []adapter.Todo {
	if c.Tool != "TodoWrite" && c.Tool != "TaskCreate" && c.Tool != "TaskUpdate" {
		return nil
	}
	var p struct {
		Input struct {
			Todos                   []struct{ Content, Status string }
			TaskID, Subject, Status string
		} `json:"tool_input"`
		Response struct {
			Task    struct{ ID string }
			Success *bool
		} `json:"tool_response"`
	}
	if json.Unmarshal(event, &p) != nil || (p.Response.Success != nil && !*p.Response.Success) {
		return nil
	}
	return func(list []adapter.Todo) []adapter.Todo {
		switch i := slices.IndexFunc(list, func(t adapter.Todo) bool { return t.ID == p.Input.TaskID }); {
		case c.Tool == "TodoWrite":
			list = nil
			for _, step := range p.Input.Todos {
				list = append(list, adapter.NewTodo("", step.Content, step.Status))
			}
		case c.Tool == "TaskCreate":
			// Claude Code puts a list away once all of it is done.
			if !slices.ContainsFunc(list, func(t adapter.Todo) bool { return t.Status != "completed" }) {
				list = nil
			}
			list = append(list, adapter.NewTodo(p.Response.Task.ID, p.Input.Subject, ""))
		case i < 0:
		case p.Input.Status == "deleted":
			list = slices.Delete(list, i, i+1)
		default:
			list[i] = adapter.NewTodo(list[i].ID, cmp.Or(p.Input.Subject, list[i].Text), cmp.Or(p.Input.Status, list[i].Status))
		}
		return list
	}
}
