package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/clients/cli/config"
	sdk "github.com/beckon/beckon/clients/sdk/go"
	"github.com/beckon/beckon/shared/protocol"
)

const actionsHelp = `

It acts as the member whose actions key is in BECKON_ACTIONS_KEY.

Exit codes: 0 done, 1 failed, 2 bad arguments, 3 refused by a gate or for the key,
4 no such agent or request, 5 no longer open, 6 the server can't be reached.`

// actor is what the commands that use an actions key share.
type actor struct {
	console
	*sdk.Actions
	server string
	json   bool
}

func newActor(cmd *cobra.Command) (*actor, error) {
	server := config.Load().Server
	if server == "" {
		return nil, errors.New("there is no server: run `beckon setup`, or set BECKON_SERVER")
	}
	if os.Getenv("BECKON_ACTIONS_KEY") == "" {
		return nil, fmt.Errorf("this needs an actions key, which `beckon setup` doesn't make. Make one at %s, under Settings > Keys, and set BECKON_ACTIONS_KEY", server)
	}
	actions, err := sdk.NewActions(sdk.Connection{Server: server, Patience: checkTimeout})
	return &actor{console: newConsole(cmd), Actions: actions, server: server}, err
}

// acting completes a command with --json, the exit codes and an actor.
func acting(cmd *cobra.Command, run func(ctx context.Context, a *actor, args []string) error) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, "print JSON, as the API gives it")
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + actionsHelp
	cmd.SetFlagErrorFunc(misuse)
	checkArgs := cmd.Args
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := checkArgs(cmd, args)
		if err == nil && len(args) > 0 && strings.Trim(args[0], " .") == "" {
			return misuse(cmd, fmt.Errorf("%q is no name or id", args[0]))
		}
		return err
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		a, err := newActor(cmd)
		if err != nil {
			return err
		}
		a.json = *asJSON
		return callFailure(a.server, run(cmd.Context(), a, args))
	}
	return cmd
}

// completing offers what the server has for a command's first argument, each as a value and its description.
func completing(offer func(context.Context, *actor) ([][2]string, error)) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, _ string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
		a, err := newActor(cmd)
		if err != nil || len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		offers, _ := offer(cmd.Context(), a) // A failure leaves nothing to offer.
		for _, o := range offers {
			// Shells evaluate what they complete, so only plain words are offered.
			if o[0] == plainWords(o[0]) && !strings.Contains(o[0], " ") {
				words = append(words, cobra.CompletionWithDesc(o[0], plainWords(o[1])))
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

func plainWords(text string) string {
	const maxChars = 60
	return protocol.Line(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.Nd) || strings.ContainsRune("-_./,", r) {
			return r
		}
		return ' '
	}, text), maxChars)
}

// print writes the value as JSON, or has it shown for people.
func (a *actor) print(value any, show func()) error {
	if !a.json {
		show()
		return nil
	}
	encoded, err := protocol.Encode(value)
	if err != nil {
		return err
	}
	// JSON may reach a terminal too, so what could steer one goes as an escape.
	var out strings.Builder
	for _, r := range strings.TrimSpace(string(encoded)) {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	_, err = fmt.Fprintln(a.out, out.String())
	return err
}

// table prints a heading and rows. A cell stays on its line, so that no text can pass for another row.
func (c console) table(rows [][]string) {
	w := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = oneLine(cell)
		}
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	_ = w.Flush() // The reader has gone.
}

func oneLine(text string) string {
	text, _ = protocol.Visible(text)
	return strings.NewReplacer("\n", " ⏎ ", "\t", " ").Replace(text)
}
