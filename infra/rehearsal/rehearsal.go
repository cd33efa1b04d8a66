// Package rehearsal runs the real cdk bootstrap and cdk deploy against an emulator,
// then tries the deployed binaries through its API Gateway and state machine.
package rehearsal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beckon/beckon/infra/bundle"
	"github.com/beckon/beckon/infra/smoke"
	"github.com/beckon/beckon/localstack/emulator"
)

// Rehearsal deploys a checkout into a running emulator.
type Rehearsal struct {
	Checkout string
	// Dir holds the synthesised app and its outputs.
	Dir string
	// Endpoint is the emulator's address, and IssuerAddress the host and port at which to serve sign-in.
	Endpoint, IssuerAddress string
	// Context has more options for the CDK app, each as KEY=VALUE.
	Context []string
	Out     io.Writer
}

// Outputs are the deployed stack's.
type Outputs struct{ URL, RecordsTable, LiveTable, TimerARN, DownloadsBucket string }

// Run deploys or updates the stack, and tries it.
func (r Rehearsal) Run(ctx context.Context) (Outputs, error) {
	issuer, err := r.startIssuer(ctx)
	if err != nil {
		return Outputs{}, fmt.Errorf("starting the issuer: %w", err)
	}
	defer issuer.stop()
	outputs, err := r.deploy(ctx, issuer.context)
	if err != nil {
		return outputs, err
	}
	if err := r.fillBucket(ctx, outputs.DownloadsBucket); err != nil {
		return outputs, fmt.Errorf("filling the downloads bucket: %w", err)
	}
	if bundle.InContainers(r.Endpoint) {
		fmt.Fprintln(r.Out, "Not tried: functions in containers can't reach the issuer on this machine's loopback.")
		return outputs, nil
	}
	if err := smoke.Run(ctx, smoke.Target{URL: outputs.URL, NoSockets: true, Transport: r.Transport()}, r.Out); err != nil {
		return outputs, err
	}
	return outputs, r.awaitTimer(ctx, outputs.TimerARN)
}

func (r Rehearsal) deploy(ctx context.Context, issuer []string) (Outputs, error) {
	dir, err := filepath.Abs(r.Dir)
	if err != nil {
		return Outputs{}, err
	}
	if err := r.cdk(ctx, "bootstrap", "aws://000000000000/"+emulator.Region, "--output", filepath.Join(dir, "cdk.out")); err != nil {
		return Outputs{}, err
	}
	outputsFile := filepath.Join(dir, "outputs.json")
	args := []string{"deploy", "--require-approval", "never", "--progress", "errors-only", "--output", filepath.Join(dir, "cdk.out"), "--outputs-file", outputsFile}
	for _, option := range slices.Concat([]string{"owners=" + smoke.Email, "emulator=" + r.Endpoint}, issuer, r.Context) {
		args = append(args, "-c", option)
	}
	if err := r.cdk(ctx, args...); err != nil {
		return Outputs{}, err
	}
	text, err := os.ReadFile(outputsFile)
	var stacks map[string]Outputs
	if err == nil {
		err = json.Unmarshal(text, &stacks)
	}
	for _, outputs := range stacks {
		return outputs, nil
	}
	return Outputs{}, errors.Join(errors.New("the stack has no outputs"), err)
}

// cdk runs the CDK's command with none of the person's own AWS settings, so it can reach only the emulator.
func (r Rehearsal) cdk(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, ".tools/bin/cdk", append(args, "--no-notices")...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.Checkout, r.Out, r.Out
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "AWS_") }),
		"AWS_ENDPOINT_URL="+r.Endpoint, "AWS_REGION="+emulator.Region, "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test",
		"AWS_CONFIG_FILE="+os.DevNull, "AWS_SHARED_CREDENTIALS_FILE="+os.DevNull, "AWS_EC2_METADATA_DISABLED=true",
		"CDK_DISABLE_CLI_TELEMETRY=true", "CDK_DISABLE_VERSION_CHECK=true", "no_proxy=127.0.0.1,localhost,"+os.Getenv("no_proxy"))
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("cdk %s: %w", args[0], err)
	}
	return nil
}

// Transport reaches the deployed app, whose name under .localhost only a browser resolves.
func (r Rehearsal) Transport() http.RoundTripper {
	return &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if endpoint, err := url.Parse(r.Endpoint); err == nil && strings.Contains(address, ".localhost:") {
			address = endpoint.Host
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
}

// fillBucket does the work of the CDK's copier. Emulators check no signature.
func (r Rehearsal) fillBucket(ctx context.Context, bucket string) error {
	dir := filepath.Join(r.Checkout, bundle.ForEmulator(r.Endpoint).Downloads())
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		return put(ctx, r.Endpoint+"/"+bucket+"/"+name, filepath.Join(dir, name))
	})
}

func put(ctx context.Context, address, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, address, file)
	if err != nil {
		return err
	}
	response, err := emulator.Transport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("PUT %s gave %s", address, response.Status)
	}
	return nil
}
