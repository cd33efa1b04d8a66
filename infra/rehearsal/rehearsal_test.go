//go:build slow

package rehearsal_test

import (
	"net"

	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/infra/rehearsal"
	"github.com/beckon/beckon/localstack/emulator"
)

func freeAddress(t *testing.T) *net.TCPAddr {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr)
}

// Each run takes a request to its expiry through the built binaries and the real state machine.
func TestTheStackDeploysAndAnUpdateKeepsItsData(t *testing.T) {
	dir, port := t.TempDir(), freeAddress(t).Port
	r := rehearsal.Rehearsal{Checkout: "../..", Dir: dir, IssuerAddress: freeAddress(t).String(), Out: t.Output()}
	// deploy starts the emulator afresh, as make deploy-local does, and returns the keys of the records.
	deploy := func(options ...string) map[string]bool {
		ministack, err := emulator.StartWhole(dir+"/ministack", port, t.Output())
		if err != nil {
			t.Fatal(err)
		}
		defer func() {
			if err := ministack.Stop(); err != nil {
				t.Error(err)
			}
		}()
		r.Endpoint, r.Context = ministack.URL, options
		outputs, err := r.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		records, err := dynamodb.NewFromConfig(emulator.Config(r.Endpoint)).Scan(t.Context(), &dynamodb.ScanInput{TableName: &outputs.RecordsTable})
		if err != nil {
			t.Fatal(err)
		}
		keys := map[string]bool{}
		for _, item := range records.Items {
			keys[item["pk"].(*types.AttributeValueMemberS).Value+" "+item["sk"].(*types.AttributeValueMemberS).Value] = true
		}
		return keys
	}

	before := deploy()
	after := deploy("auditDays=400") // A change to every function with a store.
	if len(before) == 0 || len(after) <= len(before) {
		t.Errorf("%d records after the first deploy, %d after the second", len(before), len(after))
	}
	for key := range before {
		if !after[key] {
			t.Errorf("the update lost %s", key)
		}
	}
}
