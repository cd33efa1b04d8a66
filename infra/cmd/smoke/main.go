// Command smoke tries the Beckon at an address, with the keys in BECKON_KEY and BECKON_ACTIONS_KEY.
package main

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/beckon/beckon/infra/smoke"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || !strings.HasPrefix(os.Args[1], "http") {
		log.Fatal("Name the deployment: make smoke URL=https://beckon.example.com")
	}
	target := smoke.Target{URL: os.Args[1]}
	// A report key alone is the usual setting of a computer, and may be for another server.
	if actions := os.Getenv("BECKON_ACTIONS_KEY"); actions != "" {
		target.ReportKey, target.ActionsKey = strings.TrimSpace(os.Getenv("BECKON_KEY")), strings.TrimSpace(actions)
	}
	if err := smoke.Run(context.Background(), target, os.Stdout); err != nil {
		log.Fatal(err)
	}
}
