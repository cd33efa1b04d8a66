package construct

import (
	"strconv"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/aws-cdk-go/awscdk/v2/awsdynamodb"
	"github.com/aws/aws-cdk-go/awscdk/v2/awssecretsmanager"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

func (b *Beckon) addTables() {
	b.variables[deployment.AuditDays] = strconv.Itoa(b.options.AuditDays)
	for _, planned := range plan.Tables {
		props := &awsdynamodb.TableProps{
			PartitionKey:        attribute(plan.PartitionKey, awsdynamodb.AttributeType_STRING),
			SortKey:             attribute(plan.SortKey, awsdynamodb.AttributeType_STRING),
			TimeToLiveAttribute: jsii.String(plan.TTLAttribute),
			BillingMode:         awsdynamodb.BillingMode_PAY_PER_REQUEST,
			RemovalPolicy:       awscdk.RemovalPolicy_DESTROY,
		}
		if planned.Durable {
			props.RemovalPolicy = awscdk.RemovalPolicy_RETAIN
			props.DeletionProtection = jsii.Bool(true)
			props.PointInTimeRecoverySpecification = &awsdynamodb.PointInTimeRecoverySpecification{PointInTimeRecoveryEnabled: jsii.Bool(true)}
		}
		id := title(string(planned.Name))
		table := awsdynamodb.NewTable(b.Construct, id, props)
		if !planned.Durable {
			accept(table, "AwsSolutions-DDB3", "Content must be gone when its request closes, and a backup would keep it for 35 days.")
		}
		if key := b.options.KMSKeyARN; key != "" {
			override(table, "SSESpecification", map[string]any{"SSEEnabled": true, "SSEType": "KMS", "KMSMasterKeyId": key})
		}
		b.variables[planned.Variable] = *table.TableName()
		b.Outputs[*id+"Table"] = *table.TableName()
		b.arns[planned.Name] = *table.TableArn()
		for _, index := range planned.Indexes {
			table.AddGlobalSecondaryIndex(&awsdynamodb.GlobalSecondaryIndexProps{
				IndexName:      &index.Name,
				PartitionKey:   attribute(index.PartitionKey, awsdynamodb.AttributeType_STRING),
				SortKey:        attribute(index.SortKey, awsdynamodb.AttributeType_NUMBER),
				ProjectionType: awsdynamodb.ProjectionType_KEYS_ONLY,
			})
			b.arns[plan.IndexOf(planned.Name, index.Name)] = *table.TableArn() + "/index/" + index.Name
		}
	}
}

func attribute(name string, kind awsdynamodb.AttributeType) *awsdynamodb.Attribute {
	return &awsdynamodb.Attribute{Name: &name, Type: kind}
}

// addSecret adds the root of the content keys. CloudFormation makes a new value
// whenever GenerateSecretString changes, so that must stay as it is.
func (b *Beckon) addSecret() {
	secret := awssecretsmanager.NewSecret(b.Construct, jsii.String("Secret"), &awssecretsmanager.SecretProps{
		Description:          jsii.String("The secret from which Beckon derives its content keys"),
		GenerateSecretString: &awssecretsmanager.SecretStringGenerator{PasswordLength: jsii.Number(64), ExcludePunctuation: jsii.Bool(true)},
		RemovalPolicy:        awscdk.RemovalPolicy_RETAIN,
	})
	if key := b.options.KMSKeyARN; key != "" {
		override(secret, "KmsKeyId", key)
	}
	accept(secret, "AwsSolutions-SMG4", "Content lives for days and has salts of its own. An operator rotates the secret with one command: docs/operations.md.")
	b.variables[deployment.SecretARN] = *secret.SecretArn()
	b.arns[plan.Secret] = *secret.SecretArn()
	b.Outputs["SecretArn"] = *secret.SecretArn()
}
