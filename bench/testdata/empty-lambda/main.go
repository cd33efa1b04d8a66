// Command empty-lambda is the floor for a Go function on Lambda.
package main

import "github.com/aws/aws-lambda-go/lambda"

func main() { lambda.Start(func() {}) }
