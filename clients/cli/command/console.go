package command

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beckon/beckon/shared/protocol"
)

// console talks to the person.
type console struct {
	in  *bufio.Reader
	out io.Writer
}

func newConsole(cmd *cobra.Command) console {
	return console{bufio.NewReader(cmd.InOrStdin()), cmd.OutOrStdout()}
}

// say prints a line. Names and messages come from the server, so nothing in it may steer the terminal.
func (c console) say(format string, args ...any) {
	text, _ := protocol.Visible(fmt.Sprintf(format, args...))
	fmt.Fprintln(c.out, text)
}

// ask repeats a question until parse accepts the reply. Enter takes the suggestion,
// but the end of the input takes nothing, since nobody was there to agree.
func ask[T any](c console, question, suggestion string, parse func(string) (T, error)) (reply T, answered bool) {
	if suggestion != "" {
		question += " [" + suggestion + "]"
	}
	for {
		fmt.Fprint(c.out, question+": ")
		line, err := c.in.ReadString('\n')
		if err != nil && line == "" {
			c.say("")
			return reply, false
		}
		parsed, err := parse(cmp.Or(strings.TrimSpace(line), suggestion))
		if err == nil {
			return parsed, true
		}
		c.say("%v.", err)
	}
}

func parseYes(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "y", "yes":
		return true, nil
	case "n", "no":
		return false, nil
	}
	return false, fmt.Errorf("%q is not yes or no", text)
}
