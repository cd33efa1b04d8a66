package command

import (
	"context"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	"github.com/beckon/beckon/clients/cli/hooklog"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

func doctorCommand() *cobra.Command {
	var testRequest bool
	cmd := &cobra.Command{
		Use:        "doctor",
		Short:      "Check the whole path from an agent to the browser, and say what to fix",
		SuggestFor: []string{"status", "check"},
		Args:       takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := thisComputer(cmd)
			if err != nil {
				return err
			}
			d := &doctor{computer: c}
			d.checkSettings()
			d.checkHooks()
			in := d.checkServer(cmd.Context())
			d.showLog(time.Now())
			if d.faults > 0 {
				d.say("\n%d to fix.", d.faults)
				return errReported
			}
			d.say("\nNothing to fix.")
			if testRequest && !d.tryRequest(cmd.Context(), in) {
				return errReported
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&testRequest, "test-request", false, "then send a request to the browser, and wait for its answer")
	return cmd
}

type doctor struct {
	*computer
	faults int
}

func (d *doctor) line(verdict, part, format string, args ...any) {
	d.say("%-5s%-10s%s", verdict, part, fmt.Sprintf(format, args...))
}

func (d *doctor) ok(part, format string, args ...any)   { d.line("ok", part, format, args...) }
func (d *doctor) note(part, format string, args ...any) { d.line("note", part, format, args...) }
func (d *doctor) fix(part, format string, args ...any) {
	d.faults++
	d.line("FIX", part, format, args...)
}

func (d *doctor) checkSettings() {
	const part = "settings"
	c := d.config
	for _, problem := range c.Problems {
		d.fix(part, "%s", problem)
	}
	if c.Source == config.FromNowhere {
		d.fix(part, "There is no %s, and nothing in the environment. Run `beckon setup`.", c.File())
		return
	}
	if c.Server == "" && c.Own[config.ServerName] == "" {
		d.fix(part, "%s is not set in %s. Run `beckon setup`.", config.ServerName, c.Where())
	}
	if c.Own[config.KeyName] == "" {
		d.fix(part, "%s is not set in %s. Run `beckon setup`.", config.KeyName, c.Where())
	}
	verdict := "ok"
	if d.faults > 0 {
		verdict = "note"
	}
	d.line(verdict, part, "From %s: %s.", c.Where(), d.settingsInWords())
	for _, capped := range d.caps() {
		d.note(part, "%s", capped)
	}
	if c.Source != config.FromFile {
		return
	}
	environment := config.Environment(os.Getenv)
	for _, name := range slices.Sorted(maps.Keys(environment)) {
		if environment[name] != c.Own[name] {
			d.note(part, "%s in the environment is ignored, because that file exists.", name)
		}
	}
	if info, err := os.Stat(c.File()); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		d.note(part, "Other users may be able to read the key. Run: chmod 600 %q", c.File())
	}
}

func (d *doctor) checkHooks() {
	const part = "hooks"
	seen := false
	for _, agent := range installers() {
		status := agent.Inspect(d.site)
		if status.File == "" && !agent.Found(d.site) {
			continue
		}
		seen = true
		for _, problem := range status.Problems {
			d.fix(part, "%s: %s", agent.Name(), problem)
		}
		switch {
		case len(status.Problems) > 0:
		case status.File == "":
			d.fix(part, "%s has no hooks. Run `beckon setup --agents %s`.", agent.Name(), agent.Kind())
		default:
			d.ok(part, "%s, in %s.", agent.Name(), status.File)
		}
	}
	if !seen {
		d.fix(part, "No agent was found. Run `beckon setup` once one is installed, or name it with --agents (%s).", installerKinds())
	}
}

func (d *doctor) checkServer(ctx context.Context) protocol.CheckedIn {
	if !d.config.Ready() {
		return protocol.CheckedIn{}
	}
	server := d.config.Server
	in, err := d.checkIn(ctx)
	switch {
	case keyRefused(err):
		d.ok("server", "%s", server)
		d.fix("key", "%s Replace %s in %s, or run `beckon setup --sign-in`.", explain(server, err), config.KeyName, d.config.Where())
		return in
	case err != nil:
		d.fix("server", "%s Check the address, the network and HTTPS_PROXY.", explain(server, err))
		return in
	}
	d.ok("server", "%s", server)
	d.ok("key", "%s, %s in %s. This computer is %q.", in.Email, in.Role, in.Workspace, in.Computer)
	for _, gate := range gates(in) {
		if gate.OK {
			d.ok("gates", "%s", gate.Detail)
		} else {
			d.fix("gates", "%s", gate.Detail)
		}
	}
	if d.config.Detail.Capped(in.MaxDetail) != d.config.Detail {
		d.note("gates", "The workspace caps the detail at %s.", in.MaxDetail)
	}
	if err := d.dial(ctx, in.SocketURL); err != nil {
		d.fix("socket", "%s Answers then take up to %v. Let WebSockets through the proxy or firewall.", explain(in.SocketURL, err), sdk.LongestPoll)
	} else {
		d.ok("socket", "%s", in.SocketURL)
	}
	return in
}

func (d *doctor) dial(ctx context.Context, socketURL string) error {
	client, err := sdk.New(d.config.Server, d.config.Key)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	conn, err := client.Dial(ctx, socketURL, d.testAgent())
	if err != nil {
		return err
	}
	return conn.CloseNow()
}

// showLog quotes what hooks have met lately. That may be over, so it isn't counted as a fault.
func (d *doctor) showLog(now time.Time) {
	const part, mostLines = "log", 5
	path := hooklog.Path(d.config.Dir)
	text, _ := os.ReadFile(path) // There is no log until something goes wrong.
	var recent []string
	for line := range strings.Lines(string(text)) {
		stamp, _, _ := strings.Cut(line, " ")
		if at, err := time.Parse(time.RFC3339, stamp); err == nil && now.Sub(at) < 24*time.Hour {
			recent = append(recent, strings.TrimSpace(line))
		}
	}
	if len(recent) == 0 {
		d.ok(part, "The hooks met no trouble in the last day.")
		return
	}
	d.note(part, "The latest in %s:", path)
	for _, line := range recent[max(0, len(recent)-mostLines):] {
		d.line("", "", "%s", line)
	}
}
