// Command check-grants fails if the tests made an AWS call that the plan doesn't
// grant, or left a grant unused. make test runs it last.
package main

import (
	"log"
	"os"

	"github.com/beckon/beckon/infra/plan/iam"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: check-grants FOLDER")
	}
	if err := iam.Audit(os.Args[1]); err != nil {
		log.Fatalf("infra/plan/functions.go and the tests disagree:\n%v", err)
	}
	log.Printf("The tests used all %d granted actions, and no other.", len(iam.Granted()))
}
