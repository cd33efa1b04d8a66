// Package emulator runs the AWS emulator that holds a local stack's tables and
// secret, and creates those from the plan.
package emulator

import (
	"bufio"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed serve.py
var serveScript string

// MiniStack is a running emulator. It ends with this process at the latest.
type MiniStack struct {
	URL string

	lifeline io.Closer
	exited   chan struct{}
	err      error
}

// Start runs the services that hold a stack's data, on a free port. Their state is in
// stateDir, or in memory alone if that is empty. What goes wrong in them is written to log.
func Start(stateDir string, log io.Writer) (*MiniStack, error) {
	return start(stateDir, 0, log, "SERVICES=dynamodb,secretsmanager,ses")
}

// StartWhole runs every service, for a deployment to be made into. Port 0 picks a free one.
func StartWhole(stateDir string, port int, log io.Writer) (*MiniStack, error) {
	env := []string{"PATH=" + os.Getenv("PATH")}
	if stateDir != "" {
		env = append(env, "S3_PERSIST=1", "S3_DATA_DIR="+filepath.Join(stateDir, "s3"))
	}
	return start(stateDir, port, log, env...)
}

func start(stateDir string, port int, log io.Writer, env ...string) (*MiniStack, error) {
	python, err := Python()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(python, "-I", "-c", serveScript, strconv.Itoa(port))
	// A bare environment keeps the person's own AWS settings out. By default MiniStack also
	// opens SFTP and MQTT ports, and removes the Docker containers of any other MiniStack.
	cmd.Env = append(cmd.Env, "LOG_LEVEL=ERROR", "AWS_EC2_METADATA_DISABLED=true",
		"SFTP_ENABLED=0", "IOT_MTLS_ENABLED=0", "DOCKER_HOST=unix:///nonexistent")
	cmd.Env = append(cmd.Env, env...)
	if stateDir != "" {
		if err := os.MkdirAll(stateDir, 0o700); err != nil {
			return nil, err
		}
		cmd.Env = append(cmd.Env, "PERSIST_STATE=1", "STATE_DIR="+stateDir)
	}
	cmd.Stderr = log
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting MiniStack: %w", err)
	}

	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("MiniStack ended before it listened: %w", errors.Join(err, cmd.Wait()))
	}
	m := &MiniStack{URL: strings.TrimSpace(address), lifeline: lifeline, exited: make(chan struct{})}
	go func() {
		m.err = cmd.Wait()
		close(m.exited)
	}()
	return m, nil
}

// Exited is closed when the emulator has ended, asked to or not.
func (m *MiniStack) Exited() <-chan struct{} { return m.exited }

// Stop returns once the emulator has saved its state and ended.
func (m *MiniStack) Stop() error {
	_ = m.lifeline.Close() // Already closed if the emulator died, which m.err reports.
	<-m.exited
	if m.err != nil {
		return fmt.Errorf("MiniStack: %w", m.err)
	}
	return nil
}

// Python finds the interpreter that make installed MiniStack for, in the
// checkout that holds the working directory or this program.
func Python() (string, error) {
	wd, _ := os.Getwd()
	program, _ := os.Executable()
	for _, dir := range []string{wd, program} {
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			python := filepath.Join(dir, ".tools", "ministack", "bin", "python")
			if _, err := os.Stat(python); err == nil {
				return python, nil
			}
		}
	}
	return "", errors.New("MiniStack is not installed: run `make build` in Beckon's checkout, and start from there")
}
