// Package config works out a computer's settings.
//
// The person's own come from ~/.beckon/config.env if it exists, and from the environment only if it
// doesn't, so that nothing an agent's project puts in the environment can widen them. A system-wide file
// may then name the server and narrow them. Whatever isn't understood counts as the narrowest value.
// Every hook loads the settings, so loading never fails: what is wrong is listed for `beckon doctor`.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
)

// The names of the settings.
const (
	ServerName   = "BECKON_SERVER"
	KeyName      = "BECKON_KEY"
	RemoteName   = "BECKON_REMOTE"
	DetailName   = "BECKON_DETAIL"
	ComputerName = "BECKON_COMPUTER"
)

var names = []string{ServerName, KeyName, RemoteName, DetailName, ComputerName}

// Source is where the person's own settings came from.
type Source string

// The sources.
const (
	FromNowhere     Source = ""
	FromFile        Source = "file"
	FromEnvironment Source = "environment"
)

// Values are settings as they were written, by name.
type Values map[string]string

// Config is the settings that are in effect.
type Config struct {
	// Server is an origin, and Key a well-formed key. Each is empty if it is missing or can't be used.
	Server, Key string
	// WorkspaceID and MemberID are read from the key.
	WorkspaceID, MemberID string
	Remote                beckon.Remote
	Detail                beckon.Detail
	// Computer is opaque, and empty unless there is a server and a key.
	Computer string

	// Dir is ~/.beckon, which may not exist yet.
	Dir    string
	Source Source
	// Own is what the source says, before it is checked or capped.
	Own    Values
	Policy Policy
	// Problems each name a cause, and never hold a key.
	Problems []string
}

// Ready reports whether there is enough to report with.
func (c Config) Ready() bool { return c.Server != "" && c.Key != "" && c.Computer != "" }

// File is the path of config.env.
func (c Config) File() string { return filepath.Join(c.Dir, "config.env") }

// Places says where settings are looked for.
type Places struct {
	Home       string
	SystemFile string
	Getenv     func(string) string
}

// Here returns the places of this process.
func Here() Places {
	home, _ := os.UserHomeDir() // Load reports a missing home.
	return Places{Home: home, SystemFile: systemFile(), Getenv: os.Getenv}
}

// Load reads the settings of this process afresh.
func Load() Config { return Here().Load() }

// Load reads the settings in these places. It writes nothing but the computer's id, once.
func (p Places) Load() Config {
	c := Config{Remote: beckon.RemoteOff, Detail: beckon.DetailSummary}
	c.Policy, c.Problems = readPolicy(p.SystemFile)
	if p.Home == "" {
		c.Problems = append(c.Problems, "There is no home folder: HOME is not set.")
		return c
	}
	c.Dir = filepath.Join(p.Home, ".beckon")
	c.readOwn(p.Getenv)
	c.interpret()
	if c.Server != "" && c.Key != "" {
		var err error
		if c.Computer, err = computerID(c.Dir, c.Own[ComputerName]); err != nil {
			c.Problems = append(c.Problems, fmt.Sprintf("This computer's id can't be kept: %v.", err))
		}
	}
	return c
}

func (c *Config) readOwn(getenv func(string) string) {
	own, problems, err := readFile(c.File())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if c.Own = Environment(getenv); len(c.Own) > 0 {
			c.Source = FromEnvironment
		}
		return
	case err != nil:
		problems = []string{fmt.Sprintf("The settings can't be read: %v.", err)}
	}
	c.Source, c.Own, c.Problems = FromFile, own, append(c.Problems, problems...)
}

// Environment returns the settings in the environment, or failing that in the Claude Code plugin's options.
func Environment(getenv func(string) string) Values {
	values := Values{}
	for _, name := range names {
		for _, variable := range []string{name, "CLAUDE_PLUGIN_OPTION_" + strings.TrimPrefix(name, "BECKON_")} {
			// Docker's --env-file passes quotes on as part of the value.
			if value, _ := unquote(trim(getenv(variable))); value != "" {
				values[name] = value
				break
			}
		}
	}
	return values
}

// interpret checks the person's own values, and applies the policy to them.
func (c *Config) interpret() {
	check := func(name string, use func(text string) error) {
		if text := c.Own[name]; text != "" {
			if err := use(text); err != nil {
				c.Problems = append(c.Problems, fmt.Sprintf("%s in %s: %v.", name, c.Where(), err))
			}
		}
	}
	check(ServerName, func(text string) (err error) {
		if c.Server, err = ParseServer(text); err != nil {
			return err
		}
		return c.Policy.Admits(c.Server)
	})
	check(KeyName, func(text string) error {
		credential, err := ParseKey(text)
		if err == nil {
			c.Key, c.WorkspaceID, c.MemberID = text, credential.WorkspaceID, credential.MemberID
		}
		return err
	})
	check(RemoteName, func(text string) (err error) { c.Remote, err = ParseRemote(text); return err })
	check(DetailName, func(text string) (err error) { c.Detail, err = ParseDetail(text); return err })

	if c.Policy.Server != "" {
		c.Server = c.Policy.Server
	}
	c.Remote = c.Remote.Narrowest(c.Policy.Remote)
	c.Detail = c.Detail.Capped(c.Policy.Detail)
}

// Where names the source, for people.
func (c Config) Where() string {
	if c.Source == FromEnvironment {
		return "the environment"
	}
	return c.File()
}
