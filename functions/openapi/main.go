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
	router.Document(describeGateway)
	text, err := json.MarshalIndent(router.OpenAPI(), "", "  ")
	return append(text, '\n'), err
}

// describeGateway adds what API Gateway says by itself, when a call is too large, throttled or too slow for it.
func describeGateway(doc *huma.OpenAPI) {
	type GatewayError struct {
		Message string `json:"message"`
	}
	reply := &huma.MediaType{Schema: doc.Components.Schemas.Schema(reflect.TypeFor[GatewayError](), true, "")}
	for _, item := range doc.Paths {
		for _, op := range []*huma.Operation{item.Get, item.Post, item.Put, item.Patch, item.Delete} {
			if op != nil && op.Responses["default"] != nil && op.Responses["default"].Content != nil {
				op.Responses["default"].Content["application/json"] = reply
			}
		}
	}
}
