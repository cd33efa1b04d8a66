// Command app is the CDK app that cdk.json names: one stack that holds one Beckon.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/bundle"
	"github.com/beckon/beckon/infra/construct"
	"github.com/beckon/beckon/infra/options"
)

func main() {
	log.SetFlags(0)
	err := synthesise()
	jsii.Close()
	if err != nil {
		log.Fatal(err)
	}
}

func synthesise() error {
	app := awscdk.NewApp(nil)
	given, _ := app.Node().GetAllContext(nil).(map[string]any)
	chosen, err := options.Parse(given)
	if err != nil {
		return err
	}
	// cdk bootstrap, destroy and list run the app too, and ask for no code.
	wanted, listed := given["aws:cdk:bundling-stacks"].([]any)
	sketch := listed && len(wanted) == 0
	if sketch && len(chosen.Owners) == 0 {
		chosen.Owners = []string{"nobody@example.com"}
	}
	// The stack is for any account, so its region is known only to the command line.
	region := os.Getenv("CDK_DEFAULT_REGION")
	if os.Getenv("CDK_DEFAULT_ACCOUNT") == "" {
		region = ""
	}
	if err := chosen.Check(region); err != nil {
		return err
	}
	code, err := build(chosen, sketch)
	if err != nil {
		return err
	}
	stack := awscdk.NewStack(app, &chosen.StackName, &awscdk.StackProps{
		Description: jsii.String("Beckon: answer coding agents from a browser"),
	})
	beckon, err := construct.New(stack, "Beckon", chosen, code)
	if err != nil {
		return err
	}
	for name, value := range beckon.Outputs {
		awscdk.NewCfnOutput(stack, &name, &awscdk.CfnOutputProps{Value: &value})
	}
	app.Synth(nil)
	return nil
}

func build(chosen options.Options, sketch bool) (bundle.Bundle, error) {
	code := bundle.ForAWS(filepath.Join(".build", "aws"))
	if sketch {
		code.Dir = filepath.Join(".build", "sketch")
		return code, code.Sketch()
	}
	if chosen.Emulator != "" {
		code = bundle.ForEmulator(chosen.Emulator)
	}
	fmt.Fprintln(os.Stderr, "Building the functions, the CLI and the web app. The first time takes a few minutes.")
	return code, code.Build(context.Background(), ".")
}
