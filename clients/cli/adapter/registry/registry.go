// Package registry lists the adapters.
package registry

import (
	"fmt"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/adapter/claudecode"
	"github.com/beckon/beckon/clients/cli/adapter/codex"
	"github.com/beckon/beckon/clients/cli/adapter/cursor"
	"github.com/beckon/beckon/clients/cli/adapter/openclaw"
	"github.com/beckon/beckon/clients/cli/adapter/opencode"
)

var adapters = []adapter.Adapter{
	claudecode.Adapter{},
	codex.Adapter{},
	cursor.Adapter{},
	openclaw.Adapter{},
	opencode.Adapter{},
}

// All returns every adapter.
func All() []adapter.Adapter { return adapters }

// Find returns the adapter for a kind of agent.
func Find(kind string) (adapter.Adapter, error) {
	for _, a := range adapters {
		if a.Kind() == kind {
			return a, nil
		}
	}
	return nil, fmt.Errorf("there is no adapter named %q", kind)
}
