// Command deploy-local deploys the checkout that it runs in into an emulator, and tries the result.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/infra/rehearsal"
	"github.com/beckon/beckon/localstack/emulator"
)

func main() {
	log.SetFlags(0)
	r := rehearsal.Rehearsal{Checkout: ".", Out: os.Stdout}
	flag.StringVar(&r.Dir, "data", filepath.Join(".data", "deploy-local"), "the folder that keeps MiniStack's state between runs")
	flag.StringVar(&r.Endpoint, "aws-endpoint", "", "a running emulator to use instead of MiniStack, such as http://localhost.localstack.cloud:4566")
	flag.StringVar(&r.IssuerAddress, "issuer", "127.0.0.1:7422", "where to serve sign-in; the functions must be able to reach it")
	flag.Func("c", "an option for the stack, as KEY=VALUE", func(option string) error {
		r.Context = append(r.Context, option)
		return nil
	})
	port := flag.Int("port", 7421, "MiniStack's port")
	flag.Parse()
	if err := run(r, *port); err != nil {
		log.Fatal(err)
	}
}

func run(r rehearsal.Rehearsal, port int) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if r.Endpoint == "" {
		var ministack *emulator.MiniStack
		if ministack, err = emulator.StartWhole(filepath.Join(r.Dir, "ministack"), port, os.Stderr); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, ministack.Stop()) }()
		r.Endpoint = ministack.URL
	}
	outputs, err := r.Run(ctx)
	if err != nil {
		return err
	}
	records, err := dynamodb.NewFromConfig(emulator.Config(r.Endpoint)).Scan(ctx, &dynamodb.ScanInput{TableName: &outputs.RecordsTable, Select: types.SelectCount})
	if err != nil {
		return err
	}
	fmt.Printf("The stack is deployed as %s, and holds %d records. Run this again to update it.\n", outputs.URL, records.Count)
	return nil
}
