package command

import (
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/install"
)

// checkTimeout leaves room for a function's cold start, and doesn't keep a person waiting for a server that hangs.
const checkTimeout = 8 * time.Second

// computer is what the commands that look after this computer share.
type computer struct {
	console
	config config.Config
	site   install.Site
}

func thisComputer(cmd *cobra.Command) (*computer, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, err
	}
	binary, err := install.Binary()
	if err != nil {
		return nil, err
	}
	c := config.Load()
	return &computer{newConsole(cmd), c, install.Site{Home: home, Dir: c.Dir, Binary: binary, Getenv: os.Getenv}}, nil
}

// save writes values to config.env. A new file ends the environment's say, so what that held goes into it too.
func (c *computer) save(values config.Values) (changed bool, err error) {
	carried := c.config.Source == config.FromEnvironment
	if carried {
		for name, value := range c.config.Own {
			if _, set := values[name]; !set {
				values[name] = value
			}
		}
	}
	if changed, err = c.config.Save(values); err != nil {
		return false, fmt.Errorf("the settings can't be saved: %w", err)
	}
	c.config = config.Load()
	if carried {
		c.say("The settings in the environment were copied to %s, which alone counts from now on.", c.config.File())
	}
	return changed, nil
}

// caps names each setting of which the person gets less than they chose.
func (c *computer) caps() (capped []string) {
	const format = "%s caps %s, so it is %s here, not %s."
	if remote, err := config.ParseRemote(c.config.Own[config.RemoteName]); err == nil && remote != c.config.Remote {
		capped = append(capped, fmt.Sprintf(format, c.config.Policy.File, config.RemoteName, c.config.Remote, remote))
	}
	if detail, err := config.ParseDetail(c.config.Own[config.DetailName]); err == nil && detail != c.config.Detail {
		capped = append(capped, fmt.Sprintf(format, c.config.Policy.File, config.DetailName, c.config.Detail, detail))
	}
	return capped
}

// sayNotes tells the person what is wrong with the settings, or caps them.
func (c *computer) sayNotes() {
	for _, note := range append(c.caps(), c.config.Problems...) {
		c.say("Note: %s", note)
	}
}
