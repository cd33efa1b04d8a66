package emulator_test

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/localstack/emulator/emulatortest"
	"github.com/beckon/beckon/shared/deployment"
)

// Every test of a race in Beckon relies on the emulator being atomic. These must
// pass before its pinned version changes.

const rounds, racers = 8, 32

type item = map[string]types.AttributeValue

func text(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }

func key(round int, sk string) item { return item{"pk": text(strconv.Itoa(round)), "sk": text(sk)} }

// winners releases the racers together and counts those whose write was accepted.
func winners[Lost error](t *testing.T, write func(racer string) error) int {
	var won atomic.Int32
	var group sync.WaitGroup
	start := make(chan struct{})
	for racer := range racers {
		group.Go(func() {
			<-start
			if err := write(strconv.Itoa(racer)); err == nil {
				won.Add(1)
			} else if _, lost := errors.AsType[Lost](err); !lost {
				t.Error(err)
			}
		})
	}
	close(start)
	group.Wait()
	return int(won.Load())
}

func TestRacingConditionalWritesHaveOneWinner(t *testing.T) {
	env := emulatortest.Env(t)
	db, live := dynamodb.NewFromConfig(env.AWS), aws.String(env.Getenv(deployment.LiveTable))
	for round := range rounds {
		puts := winners[*types.ConditionalCheckFailedException](t, func(string) error {
			_, err := db.PutItem(t.Context(), &dynamodb.PutItemInput{
				TableName: live, Item: key(round, "request"), ConditionExpression: aws.String("attribute_not_exists(pk)"),
			})
			return err
		})
		updates := winners[*types.ConditionalCheckFailedException](t, func(racer string) error {
			_, err := db.UpdateItem(t.Context(), &dynamodb.UpdateItemInput{
				TableName: live, Key: key(round, "request"), ConditionExpression: aws.String("attribute_not_exists(winner)"),
				UpdateExpression: aws.String("SET winner = :racer"), ExpressionAttributeValues: item{":racer": text(racer)},
			})
			return err
		})
		if puts != 1 || updates != 1 {
			t.Errorf("round %d: %d puts and %d updates won, want one of each", round, puts, updates)
		}
	}
}

func TestRacingTransactionsWriteAllOrNothing(t *testing.T) {
	env := emulatortest.Env(t)
	db := dynamodb.NewFromConfig(env.AWS)
	live, records := aws.String(env.Getenv(deployment.LiveTable)), aws.String(env.Getenv(deployment.RecordsTable))
	for round := range rounds {
		won := winners[*types.TransactionCanceledException](t, func(racer string) error {
			// The unconditional write comes first, so an emulator that applies parts in turn leaves it behind.
			_, err := db.TransactWriteItems(t.Context(), &dynamodb.TransactWriteItemsInput{TransactItems: []types.TransactWriteItem{
				{Put: &types.Put{TableName: records, Item: key(round, "audit-"+racer)}},
				{Put: &types.Put{TableName: live, Item: key(round, "answer"), ConditionExpression: aws.String("attribute_not_exists(pk)")}},
			}})
			return err
		})
		audit, err := db.Query(t.Context(), &dynamodb.QueryInput{
			TableName: records, KeyConditionExpression: aws.String("pk = :round"),
			ExpressionAttributeValues: item{":round": text(fmt.Sprint(round))},
		})
		if err != nil {
			t.Fatal(err)
		}
		if won != 1 || audit.Count != 1 {
			t.Errorf("round %d: %d transactions won and %d left a write, want 1 and 1", round, won, audit.Count)
		}
	}
}

func TestWebPagesCannotReachTheEmulator(t *testing.T) {
	for name, change := range map[string]func(*http.Request){
		"another origin": func(r *http.Request) { r.Header.Set("Origin", "https://example.com") },
		"a rebound name": func(r *http.Request) { r.Host = "example.com" },
	} {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, emulatortest.URL(t)+"/_ministack/health", nil)
		change(request)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != http.StatusForbidden {
			t.Errorf("%s: status %d, want 403", name, response.StatusCode)
		}
	}
}
