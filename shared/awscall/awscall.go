// Package awscall makes the calls to AWS services of which Beckon uses one operation each.
//
// A service's SDK client builds a description of its whole API before main runs: for these few calls, that
// was over half of what the functions added to an empty one's start-up. Here the SDK only signs, and the
// tests compare each request with the one that its client would have sent.
package awscall

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
)

const attempts = 3

// Client calls one service.
type Client struct {
	config            aws.Config
	service, endpoint string
	signer            *v4.Signer
}

// New returns a client of the service that has this name in its address and its signatures.
func New(config aws.Config, service string) *Client { return NewSignedAs(config, service, service) }

// NewSignedAs is New for a service whose two names differ.
func NewSignedAs(config aws.Config, host, service string) *Client {
	domain := "amazonaws.com"
	if strings.HasPrefix(config.Region, "cn-") {
		domain = "amazonaws.com.cn"
	} else if strings.HasPrefix(config.Region, "eusc-") {
		domain = "amazonaws.eu"
	}
	endpoint := cmp.Or(aws.ToString(config.BaseEndpoint), "https://"+host+"."+config.Region+"."+domain)
	return &Client{config, service, strings.TrimSuffix(endpoint, "/"), v4.NewSigner()}
}

// Error is a service's refusal.
type Error struct {
	Status        int
	Code, Message string
}

func (e *Error) Error() string { return fmt.Sprintf("status %d %s: %s", e.Status, e.Code, e.Message) }

// Refusal returns the refusal in err, or the zero one.
func Refusal(err error) Error {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return *refusal
	}
	return Error{}
}

// JSON calls an operation in this version of AWS's JSON protocol. Out may be nil.
func (c *Client) JSON(ctx context.Context, version, target string, in, out any) error {
	body, err := json.Marshal(in)
	if err != nil {
		return err
	}
	reply, err := c.Post(ctx, "/", http.Header{"Content-Type": {"application/x-amz-json-" + version}, "X-Amz-Target": {target}}, body)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(reply, out)
}

// Post tries again after a fault or throttling. The path must be escaped.
func (c *Client) Post(ctx context.Context, path string, header http.Header, body []byte) ([]byte, error) {
	for n := 1; ; n++ {
		reply, err := c.Send(ctx, http.MethodPost, path, header, body)
		refusal := Refusal(err)
		passes := refusal.Status == 0 || refusal.Status >= http.StatusInternalServerError || refusal.Status == http.StatusTooManyRequests ||
			strings.Contains(refusal.Code, "Throttl") || refusal.Code == "TooManyRequestsException"
		if err == nil || !passes || n == attempts {
			return reply, err
		}
		select {
		case <-time.After(rand.N(100 * time.Millisecond << n)): //nolint:gosec // Jitter needs no secrecy.
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Send makes one attempt.
func (c *Client) Send(ctx context.Context, method, path string, header http.Header, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.endpoint+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if header != nil {
		request.Header = header.Clone()
	}
	credentials, err := c.config.Credentials.Retrieve(ctx)
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(body)
	if err := c.signer.SignHTTP(ctx, credentials, request, hex.EncodeToString(sum[:]), c.service, c.config.Region, time.Now()); err != nil {
		return nil, err
	}
	response, err := c.config.HTTPClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusMultipleChoices {
		return nil, refusalIn(response, reply)
	}
	return reply, err
}

// refusalIn reads a code that may come in a header or in the body, after a namespace and before an address.
func refusalIn(response *http.Response, reply []byte) *Error {
	var body struct {
		Type          string `json:"__type"`
		Code, Message string
	}
	_ = json.Unmarshal(reply, &body) // A load balancer's refusal has only its status.
	code, _, _ := strings.Cut(cmp.Or(response.Header.Get("X-Amzn-Errortype"), body.Code, body.Type), ":")
	return &Error{response.StatusCode, code[strings.Index(code, "#")+1:], body.Message}
}
