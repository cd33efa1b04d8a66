package emulator

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	secrets "github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

// Region is the one region that a local stack knows.
const Region = "us-east-1"

// Transport reaches an emulator. It never uses a proxy, and keeps a connection for each concurrent call.
var Transport = &http.Transport{MaxIdleConnsPerHost: 256, IdleConnTimeout: time.Minute}

// Config reaches the emulator at endpoint with made-up keys. It reads no AWS profile or variable.
func Config(endpoint string) aws.Config {
	return aws.Config{
		Region:       Region,
		BaseEndpoint: &endpoint,
		Credentials:  credentials.NewStaticCredentialsProvider("test", "test", ""),
		HTTPClient:   &http.Client{Transport: Transport},
	}
}

// Provision creates the plan's tables and the secret under names that begin with prefix,
// keeping any that exist. It returns the variables that name them to a function.
func Provision(ctx context.Context, cfg aws.Config, prefix string) (map[string]string, error) {
	variables := map[string]string{}
	db := dynamodb.NewFromConfig(cfg)
	for _, table := range plan.Tables {
		name := prefix + "-" + string(table.Name)
		if err := createTable(ctx, db, name, table); err != nil {
			return nil, fmt.Errorf("creating the table %s: %w", name, err)
		}
		variables[table.Variable] = name
	}
	arn, err := createSecret(ctx, secretsmanager.NewFromConfig(cfg), prefix+"-"+string(plan.Secret))
	if err != nil {
		return nil, fmt.Errorf("creating the secret: %w", err)
	}
	variables[deployment.SecretARN] = arn
	return variables, nil
}

func createTable(ctx context.Context, db *dynamodb.Client, name string, table plan.Table) error {
	in := &dynamodb.CreateTableInput{TableName: &name, BillingMode: types.BillingModePayPerRequest}
	keys := func(partition, sort string, sortType types.ScalarAttributeType) []types.KeySchemaElement {
		in.AttributeDefinitions = append(in.AttributeDefinitions,
			types.AttributeDefinition{AttributeName: &partition, AttributeType: types.ScalarAttributeTypeS},
			types.AttributeDefinition{AttributeName: &sort, AttributeType: sortType})
		return []types.KeySchemaElement{
			{AttributeName: &partition, KeyType: types.KeyTypeHash},
			{AttributeName: &sort, KeyType: types.KeyTypeRange},
		}
	}
	in.KeySchema = keys(plan.PartitionKey, plan.SortKey, types.ScalarAttributeTypeS)
	for _, index := range table.Indexes {
		in.GlobalSecondaryIndexes = append(in.GlobalSecondaryIndexes, types.GlobalSecondaryIndex{
			IndexName:  &index.Name,
			KeySchema:  keys(index.PartitionKey, index.SortKey, types.ScalarAttributeTypeN),
			Projection: &types.Projection{ProjectionType: types.ProjectionTypeKeysOnly},
		})
	}

	_, err := db.CreateTable(ctx, in)
	if _, exists := errors.AsType[*types.ResourceInUseException](err); exists {
		return nil
	} else if err != nil {
		return err
	}
	active := dynamodb.NewTableExistsWaiter(db, func(o *dynamodb.TableExistsWaiterOptions) { o.MinDelay = 100 * time.Millisecond })
	if err := active.Wait(ctx, &dynamodb.DescribeTableInput{TableName: &name}, time.Minute); err != nil {
		return err
	}
	_, err = db.UpdateTimeToLive(ctx, &dynamodb.UpdateTimeToLiveInput{
		TableName:               &name,
		TimeToLiveSpecification: &types.TimeToLiveSpecification{AttributeName: aws.String(plan.TTLAttribute), Enabled: aws.Bool(true)},
	})
	return err
}

func createSecret(ctx context.Context, client *secretsmanager.Client, name string) (arn string, err error) {
	const length = 64 // As in the deployed stack.
	value := (rand.Text() + rand.Text() + rand.Text())[:length]
	created, err := client.CreateSecret(ctx, &secretsmanager.CreateSecretInput{Name: &name, SecretString: &value})
	if err == nil {
		return *created.ARN, nil
	}
	if _, exists := errors.AsType[*secrets.ResourceExistsException](err); !exists {
		return "", err
	}
	found, err := client.DescribeSecret(ctx, &secretsmanager.DescribeSecretInput{SecretId: &name})
	if err != nil {
		return "", err
	}
	return *found.ARN, nil
}
