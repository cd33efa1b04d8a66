package codex

import (
	"encoding/base64"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/clients/cli/adapter"
	"github.com/beckon/beckon/clients/cli/project"
	"github.com/beckon/beckon/shared/protocol"
)

// useOf judges a request by all that its card knows. A question has no card, and is never answered automatically.
func useOf(request adapter.Request) func(project.Place) adapter.Use {
	carded, ok := request.(interface{ card(project.Place) *card })
	if !ok {
		return nil
	}
	return func(place project.Place) adapter.Use { return carded.card(place).use() }
}

// glance judges a call by the event alone, since it comes before every one.
func (h held) glance(place project.Place) adapter.Use {
	c, input := newCard(place, h.subagent, h.tool, protocol.Other), adapter.FieldsOf(h.input)
	switch h.tool {
	case todoTool, questionTool:
		return adapter.Inert()
	case "view_image":
		return adapter.Reading(place, adapter.Take[string](input, "path"))
	case shellTool:
		c.Summary, c.altered = adapter.Take[string](input, "command"), true
	case patchTool:
		c.paths = patched(adapter.Take[string](input, "command"))
	default:
		c.Arguments = string(h.input)
	}
	return c.use()
}

// patched lists every file that a patch may name, however loosely it is written.
func patched(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		header, marked := strings.CutPrefix(strings.TrimSpace(line), marker)
		if _, path, named := strings.Cut(header, ": "); marked && named {
			paths = append(paths, path)
		}
	}
	return paths
}

func (c *card) use() (u adapter.Use) {
	plain := c.Complete() && !c.altered
	switch c.Tool {
	case shellTool:
		u = adapter.Running(project.Place{Root: c.Place.Root, Dir: c.Place.Locate(c.dir).Real}, c.Summary, plain && filepath.Separator == '/')
	case patchTool:
		if plain {
			return adapter.Editing(c.Place, c.paths...)
		}
		return adapter.Other(c.Place, c.paths...)
	default:
		u = adapter.Foreign(c.Place, c.Tool, adapter.FieldsOf([]byte(c.Arguments)))
		// Codex's apps offer these as tools of their own.
		u.AlwaysAsk = u.AlwaysAsk || strings.Contains(c.Tool, "automation")
	}
	// Only a real command can be known to keep the address on the computer.
	u.SendsEmail = adapter.Use{Command: c.Summary}.SendsAddress(c.Summary+c.Arguments, accountAddress)
	return u
}

// accountAddress is empty for an account that is only a key, or that is kept in the system's keychain.
func accountAddress() string {
	home, _ := os.UserHomeDir()
	text, _ := os.ReadFile(filepath.Join(codexHome(home, os.Getenv), "auth.json"))
	var auth struct {
		Tokens struct {
			ID string `json:"id_token"`
		}
	}
	var claims struct{ Email string }
	if json.Unmarshal(text, &auth) == nil && strings.Count(auth.Tokens.ID, ".") == 2 {
		text, _ = base64.RawURLEncoding.DecodeString(strings.Split(auth.Tokens.ID, ".")[1])
		_ = json.Unmarshal(text, &claims)
	}
	return claims.Email
}
