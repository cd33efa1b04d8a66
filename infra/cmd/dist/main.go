// Command dist writes the CLI's release archives and their checksums. Run it in a checkout.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/beckon/beckon/infra/bundle"
)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the folder to write")
	host := flag.Bool("host", false, "build only for this machine")
	flag.Parse()
	platforms := bundle.Platforms
	if *host {
		platforms = []bundle.Platform{bundle.Host}
	}
	if err := bundle.Release(context.Background(), ".", *out, platforms); err != nil {
		log.Fatal(err)
	}
}
