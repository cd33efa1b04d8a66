package main

import (
	"errors"
	"flag"
	"fmt"
	"net"
	"net/mail"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

type options struct {
	listen, data, awsEndpoint, publicURL, owner, web string
	test                                             bool
	// programs is the folder that holds this program, and beckon beside it.
	programs string
}

func parse(args []string) (options, error) {
	program, err := os.Executable()
	if err != nil {
		return options{}, err
	}
	o := options{programs: filepath.Dir(program)}
	flags := flag.NewFlagSet("beckon-local", flag.ContinueOnError)
	flags.StringVar(&o.listen, "listen", "127.0.0.1:7420", "the loopback `address` to listen on; port 0 picks a free one")
	flags.StringVar(&o.data, "data", ".data", "the `folder` that keeps the data between starts")
	flags.StringVar(&o.awsEndpoint, "aws-endpoint", "", "use the AWS emulator at this `URL`, such as LocalStack, instead of starting MiniStack")
	flags.StringVar(&o.publicURL, "public-url", "", "the HTTPS `URL` of your own tunnel to the listening address, to try Beckon from a phone")
	flags.StringVar(&o.owner, "owner", "you@example.com", "the email `address` that may create workspaces")
	flags.StringVar(&o.web, "web", filepath.Join(o.programs, "web"), "the `folder` of the built web app")
	flags.BoolVar(&o.test, "test", false, "let anyone sign in as anyone, and serve the test controls under /_local/")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q: see --help", flags.Arg(0))
	}
	return o, o.check()
}

func (o *options) check() (err error) {
	host, _, err := net.SplitHostPort(o.listen)
	if err != nil || host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return fmt.Errorf("--listen %q is not a loopback address and port, such as 127.0.0.1:7420; other devices come in through --public-url", o.listen)
	}
	if o.owner, err = emailAddress(o.owner); err != nil {
		return fmt.Errorf("--owner: %w", err)
	}
	if u, err := url.Parse(o.awsEndpoint); o.awsEndpoint != "" && (err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https") {
		return fmt.Errorf("--aws-endpoint %q is not a URL, such as http://127.0.0.1:4566", o.awsEndpoint)
	}
	if o.publicURL == "" {
		return nil
	}
	if o.test {
		return errors.New("--public-url can't be combined with --test, which lets anyone sign in as anyone")
	}
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(o.publicURL)))
	if err != nil || u.Host == "" || strings.TrimRight(u.String(), "/") != "https://"+u.Host {
		return fmt.Errorf("--public-url %q is not an HTTPS address without a path, such as https://beckon.example.com", o.publicURL)
	}
	// As a browser writes it in Origin.
	o.publicURL = "https://" + strings.TrimSuffix(u.Host, ":443")
	return nil
}

func emailAddress(typed string) (string, error) {
	parsed, err := mail.ParseAddress(typed)
	if err != nil {
		return "", fmt.Errorf("%q is not an email address", typed)
	}
	return strings.ToLower(parsed.Address), nil
}
