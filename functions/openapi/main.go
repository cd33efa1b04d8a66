// Command openapi writes docs/openapi.json from the routes themselves. Run it from the repository's root.
package main

import (
	"encoding/json"
	"log"
	"log/slog"
	"os"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"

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
	router.Document(func(doc *huma.OpenAPI) {
		doc.Extensions = map[string]any{"x-socket": map[string]any{
			"sends":    doc.Components.Schemas.Schema(reflect.TypeFor[protocol.Subscribe](), true, ""),
			"receives": doc.Components.Schemas.Schema(reflect.TypeFor[protocol.Frame](), true, ""),
		}}
	})
	ingest.Describe(router)
	text, err := json.MarshalIndent(router.OpenAPI(), "", "  ")
	return append(text, '\n'), err
}
