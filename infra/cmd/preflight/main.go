// Command preflight checks the AWS account that the environment or profile names.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/aws/aws-sdk-go-v2/config"

	"github.com/beckon/beckon/infra/options"
	"github.com/beckon/beckon/infra/preflight"
)

func main() {
	log.SetFlags(0)
	var account preflight.Account
	flag.StringVar(&account.Stack, "stack", options.Defaults().StackName, "the stackName that you will deploy")
	flag.StringVar(&account.Toolkit, "toolkit", "CDKToolkit", "the name of the CDK's bootstrap stack")
	flag.Parse()
	ctx := context.Background()
	var err error
	if account.AWS, err = config.LoadDefaultConfig(ctx); err == nil {
		err = account.Check(ctx, os.Stdout)
	}
	if err != nil {
		log.Fatal(err)
	}
}
