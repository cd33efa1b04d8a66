package tap_test

import (
	"errors"
	"net/http"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/tap"
)

// An error that the SDK didn't know would pass for any failure, and the store's handling of conflicts would go untried.
func TestTheSDKReadsConflictsAsDynamoDBsOwn(t *testing.T) {
	arrived, chaos := 0, tap.NewChaos(1)
	config := emulator.Config("http://127.0.0.1:1")
	config.RetryMaxAttempts = 1
	config.HTTPClient = &http.Client{Transport: chaos.Transport(tap.RoundTripFunc(func(r *http.Request) (*http.Response, error) {
		return tap.Serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived++ }), r), nil
	}))}
	db := dynamodb.NewFromConfig(config)
	put := &types.Put{TableName: aws.String("live"), Item: map[string]types.AttributeValue{"pk": &types.AttributeValueMemberS{Value: "a"}}}
	transact := func() error {
		_, err := db.TransactWriteItems(t.Context(), &dynamodb.TransactWriteItemsInput{
			ClientRequestToken: aws.String("token"), TransactItems: []types.TransactWriteItem{{Put: put}, {Put: put}},
		})
		return err
	}

	conflicts := tap.Odds{tap.WriteConflict: 1, tap.TransactionConflict: 1, tap.InProgress: 1}
	chaos.SetOdds(conflicts)
	_, err := db.PutItem(t.Context(), &dynamodb.PutItemInput{TableName: put.TableName, Item: put.Item})
	if _, ok := errors.AsType[*types.TransactionConflictException](err); !ok {
		t.Errorf("a single write got %v", err)
	}
	var codes []string
	if cancelled, ok := errors.AsType[*types.TransactionCanceledException](transact()); ok {
		for _, reason := range cancelled.CancellationReasons {
			codes = append(codes, aws.ToString(reason.Code))
		}
	}
	if slices.Sort(codes); !slices.Equal(codes, []string{"None", "TransactionConflict"}) || arrived != 0 {
		t.Errorf("a transaction was cancelled for %q, and %d writes arrived", codes, arrived)
	}

	chaos.SetOdds(tap.Odds{tap.ReplyLost: 1})
	if err := transact(); err == nil || arrived != 1 {
		t.Errorf("with its reply lost, a transaction got %v, and %d writes arrived", err, arrived)
	}
	chaos.SetOdds(conflicts)
	err = transact()
	if _, ok := errors.AsType[*types.TransactionInProgressException](err); !ok {
		t.Errorf("a transaction that had landed got %v", err)
	}
}
