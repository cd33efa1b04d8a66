// The socket function's Lambda binary.
package main

import (
	"github.com/beckon/beckon/functions/socket"
	"github.com/beckon/beckon/shared/boot"
)

func main() { boot.Start(socket.New) }
