// Command huma-lambda is an empty function that links huma, whose initialisers
// compile regular expressions before main, and gives net/http the routes in ROUTES.
package main

import (
	"net/http"
	"os"
	"strings"

	"github.com/aws/aws-lambda-go/lambda"
	_ "github.com/danielgtaylor/huma/v2"
)

func main() {
	for route := range strings.Lines(os.Getenv("ROUTES")) {
		http.HandleFunc(strings.TrimSpace(route), http.NotFound)
	}
	lambda.Start(func() {})
}
