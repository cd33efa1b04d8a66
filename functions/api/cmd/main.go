// The api function's Lambda binary.
package main

import (
	"github.com/beckon/beckon/functions/api"
	"github.com/beckon/beckon/shared/boot"
)

func main() { boot.Start(api.New) }
