package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/skip2/go-qrcode"

	"github.com/beckon/beckon/localstack"
)

// terminal hands out sign-in links to the person who started beckon-local.
type terminal struct {
	out   io.Writer
	stack *localstack.Stack
	opts  options
}

func (t terminal) run(in io.Reader) {
	t.printLink(t.opts.owner)
	fmt.Fprintf(t.out, `Then connect this computer's agents, in another terminal:

  %s/beckon setup --server %s

Press Enter for a new link. To sign in as a teammate whom you invited, type their address first.
Ctrl-C stops Beckon. Its data stays in %s.
`, t.opts.programs, t.stack.URL, t.opts.data)

	for lines := bufio.NewScanner(in); lines.Scan(); {
		email, err := emailAddress(cmp.Or(strings.TrimSpace(lines.Text()), t.opts.owner))
		if err != nil {
			fmt.Fprintf(t.out, "%v. Type one, or press Enter for %s.\n", err, t.opts.owner)
			continue
		}
		t.printLink(email)
	}
}

func (t terminal) printLink(email string) {
	link := t.stack.Issuer.Link(email)
	fmt.Fprintf(t.out, "\nSign in as %s (the link works once):\n\n  %s\n\n", email, link)
	if t.opts.publicURL == "" {
		return
	}
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		fmt.Fprintln(t.out, "No QR code:", err)
		return
	}
	// White on black whatever the terminal's theme, or a light one would invert the code.
	for line := range strings.Lines(code.ToSmallString(false)) {
		fmt.Fprintf(t.out, "  \x1b[97;40m%s\x1b[0m\n", strings.TrimSuffix(line, "\n"))
	}
	fmt.Fprintln(t.out)
}
