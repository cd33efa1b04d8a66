// Command beckon-local runs Beckon on this computer, with no AWS account.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/gofrs/flock"

	"github.com/beckon/beckon/localstack"
	"github.com/beckon/beckon/localstack/emulator"
)

func main() {
	opts, err := parse(os.Args[1:])
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err == nil {
		err = run(opts)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "beckon-local:", err)
		os.Exit(1)
	}
}

func run(opts options) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// In the background, reading the terminal would suspend it; and a closed pipe is no reason to end.
	signal.Ignore(syscall.SIGTTIN, syscall.SIGPIPE)

	if err := os.MkdirAll(opts.data, 0o700); err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	lock := flock.New(filepath.Join(opts.data, "lock"))
	defer lock.Close()
	if locked, err := lock.TryLock(); err != nil {
		return fmt.Errorf("--data: %w", err)
	} else if !locked {
		return fmt.Errorf("another beckon-local is using %s: stop it, or choose another --data", opts.data)
	}

	listener, err := listen(opts.listen, filepath.Join(opts.data, "port"))
	if err != nil {
		return err
	}
	defer listener.Close()

	logFile, err := os.Create(filepath.Join(opts.data, "functions.log"))
	if err != nil {
		return err
	}
	defer logFile.Close()

	var emulatorExited <-chan struct{}
	if opts.awsEndpoint == "" {
		ministack, startErr := emulator.Start(filepath.Join(opts.data, "ministack"), os.Stderr)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, ministack.Stop()) }()
		opts.awsEndpoint, emulatorExited = ministack.URL, ministack.Exited()
	}

	stack, err := localstack.Start(ctx, localstack.Config{
		Listener: listener, PublicURL: opts.publicURL, AWSEndpoint: opts.awsEndpoint,
		DataDir: opts.data, Owner: opts.owner, Test: opts.test, Web: os.DirFS(opts.web),
		Log: slog.New(slog.NewMultiHandler(
			slog.NewJSONHandler(logFile, &slog.HandlerOptions{Level: slog.LevelDebug}),
			slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}),
		)),
	})
	if err != nil {
		return err
	}

	fmt.Printf("Beckon is at http://%s\n", listener.Addr())
	if !opts.test {
		go terminal{out: os.Stdout, stack: stack, opts: opts}.run(os.Stdin)
	}
	select {
	case <-ctx.Done():
	case <-emulatorExited:
	}
	return stack.Close()
}
