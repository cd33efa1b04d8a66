// The expire function's Lambda binary.
package main

import (
	"github.com/beckon/beckon/functions/expire"
	"github.com/beckon/beckon/shared/boot"
)

func main() { boot.Start(expire.New) }
