// The web function's Lambda binary. The bundle is in the folder app beside it.
package main

import (
	"os"

	"github.com/aws/aws-lambda-go/lambda"

	"github.com/beckon/beckon/functions/web"
	"github.com/beckon/beckon/shared/boot"
	"github.com/beckon/beckon/shared/deployment"
)

func main() {
	boot.Start(func(env deployment.Env) (lambda.Handler, error) { return web.New(env, os.DirFS("app")) })
}
