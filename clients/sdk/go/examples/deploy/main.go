// Command deploy asks before it deploys. Run it with BECKON_SERVER and BECKON_KEY set.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	sdk "github.com/beckon/beckon/clients/sdk/go"
)

func main() {
	if err := deploy(); err != nil {
		log.Fatal("Not deploying: ", err)
	}
}

func deploy() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	agent, err := sdk.NewAgent(sdk.Options{Project: "shop"})
	if err != nil {
		return err
	}
	defer agent.Close()

	decision, err := agent.Approve(ctx, sdk.Permission{Tool: "deploy", Command: "make deploy"})
	if err != nil {
		return err
	}
	fmt.Println("Deploying, as allowed by", decision.By.Name)
	return nil
}
