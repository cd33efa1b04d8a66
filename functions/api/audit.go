package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/audit"
)

func auditRoutes(r *httpapi.Router, s audit.Service) {
	type reading struct {
		httpapi.InWorkspace
		httpapi.Paged
		audit.Filter
	}
	httpapi.Handle(r, within(http.MethodGet, "/audit", "list-audit", "Read the audit log, newest first"),
		func(ctx context.Context, in *reading) (protocol.List[protocol.AuditEntry], error) {
			return s.List(ctx, in.Caller(ctx), in.Filter, in.Paging())
		})

	type exporting struct {
		httpapi.InWorkspace
		audit.Filter
		Parts  bool   `query:"parts" doc:"Take a long log in parts, and not a 413."`
		Cursor string `query:"cursor" maxLength:"2000" doc:"The last part's Beckon-Next."`
	}
	type file struct {
		Type        string `header:"Content-Type"`
		Disposition string `header:"Content-Disposition"`
		Next        string `header:"Beckon-Next" doc:"Set if another part follows."`
		Body        []byte
	}
	export := within(http.MethodGet, "/audit.csv", "export-audit", "Export the audit log as CSV")
	httpapi.HandleRaw(r, export,
		func(ctx context.Context, in *exporting) (*file, error) {
			body, next, err := s.Export(ctx, in.Caller(ctx), in.Filter, in.Parts, in.Cursor)
			return &file{Type: "text/csv; charset=utf-8", Disposition: `attachment; filename="beckon-audit.csv"`, Next: next, Body: body}, err
		})
	r.Document(func(doc *huma.OpenAPI) {
		doc.Paths[export.Path].Get.Responses["200"].Content = map[string]*huma.MediaType{"text/csv": {Schema: &huma.Schema{Type: huma.TypeString}}}
	})

	type spanning struct {
		httpapi.InWorkspace
		Days int    `query:"days" minimum:"1" maximum:"90" default:"30"`
		Zone string `query:"tz" maxLength:"64" default:"UTC" doc:"The IANA time zone whose days count."`
	}
	httpapi.Handle(r, within(http.MethodGet, "/insights", "get-insights", "Read how long agents waited, by project and day"),
		func(ctx context.Context, in *spanning) (protocol.Insights, error) {
			return s.Insights(ctx, in.Caller(ctx), in.Days, in.Zone)
		})
}
