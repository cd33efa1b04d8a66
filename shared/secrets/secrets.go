// Package secrets reads Secrets Manager.
package secrets

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager/types"
)

// Reader returns a function that reads the secret's value, or the one before it, which is "" until it has been rotated.
func Reader(config aws.Config, arn string) func(ctx context.Context, previous bool) (string, error) {
	return func(ctx context.Context, previous bool) (string, error) {
		in := &secretsmanager.GetSecretValueInput{SecretId: &arn}
		if previous {
			in.VersionStage = aws.String("AWSPREVIOUS")
		}
		out, err := secretsmanager.NewFromConfig(config).GetSecretValue(ctx, in)
		if _, none := errors.AsType[*types.ResourceNotFoundException](err); none && previous {
			return "", nil
		}
		if err != nil {
			return "", fmt.Errorf("read the secret: %w", err)
		}
		return aws.ToString(out.SecretString), nil
	}
}
