package httpapi

import (
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// add builds a route's schemas when it is first called. Building every route's would double
// a function's start-up, and most instances serve only a few. Each route has an API of its
// own, since huma's can't be added to while it serves.
func (r *Router) add(route Route, register func(huma.API)) {
	steps := append(slices.Clone(r.prepared), register)
	handler := sync.OnceValue(func() http.Handler { return build(steps).Adapter() })
	r.Mux.HandleFunc(route.Method+" "+route.Path, func(w http.ResponseWriter, request *http.Request) {
		handler().ServeHTTP(w, request)
	})
	r.steps = append(r.steps, register)
}

// OpenAPI builds the document of all the routes.
func (r *Router) OpenAPI() *huma.OpenAPI { return build(r.steps).OpenAPI() }

// Document changes the OpenAPI document, as it stands after the routes added so far. It has no effect on serving.
func (r *Router) Document(change func(*huma.OpenAPI)) {
	r.steps = append(r.steps, func(api huma.API) { change(api.OpenAPI()) })
}

// Prepare changes how the routes added from now on are described, and so what they accept.
func (r *Router) Prepare(change func(*huma.OpenAPI)) {
	r.Document(change)
	r.prepared = append(r.prepared, r.steps[len(r.steps)-1])
}

// AllowUnknownFields has the routes added from now on skip fields that they don't know, where others refuse them.
func (r *Router) AllowUnknownFields() {
	r.Prepare(func(doc *huma.OpenAPI) {
		schemas := doc.Components.Schemas.Map()
		strict := maps.Clone(schemas)
		doc.OnAddOperation = append(doc.OnAddOperation, func(*huma.OpenAPI, *huma.Operation) {
			for name, schema := range schemas {
				if strict[name] == nil && !slices.Contains(wholeOrNothing, name) {
					schema.AdditionalProperties = true
				}
			}
		})
	})
}

// wholeOrNothing are the schemas of a call: a field that was skipped would be part of it that no card shows.
var wholeOrNothing = []string{"Call", "Judgement", "Change", "Offer", "Question", "Option"}

func build(steps []func(huma.API)) huma.API {
	config := huma.DefaultConfig("Beckon", "1")
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"key":    {Type: "http", Scheme: "bearer", Description: "A report, actions or admin key."},
		"cookie": {Type: "apiKey", In: "cookie", Name: secureCookie, Description: "A browser's session. Writes also need the app's Origin."},
	}
	api := humago.New(http.NewServeMux(), config)
	for _, step := range steps {
		step(api)
	}
	return api
}
