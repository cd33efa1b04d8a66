package api

import (
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
)

// within describes a route under one workspace.
func within(method, path, id, summary string) httpapi.Route {
	return httpapi.Route{ID: id, Method: method, Path: "/v1/workspaces/{workspace}" + path, Summary: summary}
}

// creating describes a POST under one workspace that makes something.
func creating(path, id, summary string) httpapi.Route {
	route := within(http.MethodPost, path, id, summary)
	route.Status = http.StatusCreated
	return route
}
