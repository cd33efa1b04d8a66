// Package secrets reads Secrets Manager.
package secrets

import (
	"context"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/beckon/beckon/shared/awscall"
)

// Reader returns a function that reads the secret's value, or the one before it, which is "" until it has been rotated.
func Reader(config aws.Config, arn string) func(ctx context.Context, previous bool) (string, error) {
	return func(ctx context.Context, previous bool) (string, error) {
		in := map[string]string{"SecretId": arn}
		if previous {
			in["VersionStage"] = "AWSPREVIOUS"
		}
		var out struct{ SecretString string }
		err := awscall.New(config, "secretsmanager").JSON(ctx, "1.1", "secretsmanager.GetSecretValue", in, &out)
		if previous && awscall.Refusal(err).Code == "ResourceNotFoundException" {
			return "", nil
		}
		if err != nil {
			return "", fmt.Errorf("read the secret: %w", err)
		}
		return out.SecretString, nil
	}
}
