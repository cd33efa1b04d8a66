// The notify function's Lambda binary.
package main

import (
	"github.com/beckon/beckon/functions/notify"
	"github.com/beckon/beckon/shared/boot"
)

func main() { boot.Start(notify.New) }
