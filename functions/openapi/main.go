// Command openapi writes docs/openapi.json from the routes themselves. Run it from the repository's root.
package main

import (
	"encoding/json"
	"log"
	"log/slog"
	"os"
	"reflect"
	"time"

	"github.com/beckon/beckon/functions/api"
	"github.com/beckon/beckon/functions/ingest"
	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
)

const path = "docs/openapi.json"

func main() {
	text, err := document()
	if err == nil {
		err = os.WriteFile(path, text, 0o644) //nolint:gosec // It is a public document.
	}
	if err != nil {
		log.Fatal(err)
	}
}

func document() ([]byte, error) {
	router := httpapi.NewRouter("", time.Now, slog.Default())
	api.Describe(router)
	for _, frame := range []reflect.Type{reflect.TypeFor[protocol.Subscribe](), reflect.TypeFor[protocol.Frame]()} {
		router.API.OpenAPI().Components.Schemas.Schema(frame, true, "")
	}
	ingest.Describe(router)
	text, err := json.MarshalIndent(router.API.OpenAPI(), "", "  ")
	return append(text, '\n'), err
}
