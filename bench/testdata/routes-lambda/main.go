// Command routes-lambda is an empty function that gives net/http the routes in ROUTES.
// The benchmark links it with a real function's libraries, whose initialisers run before main.
package main

import (
	"net/http"
	"os"
	"strings"

	"github.com/aws/aws-lambda-go/lambda"
)

func main() {
	for route := range strings.Lines(os.Getenv("ROUTES")) {
		http.HandleFunc(strings.TrimSpace(route), http.NotFound)
	}
	lambda.Start(func() {})
}
