// The ingest function's Lambda binary.
package main

import (
	"github.com/beckon/beckon/functions/ingest"
	"github.com/beckon/beckon/shared/boot"
)

func main() { boot.Start(ingest.New) }
