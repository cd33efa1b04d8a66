package gateway

import (
	"encoding/base64"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/aws/aws-lambda-go/events"

	"github.com/beckon/beckon/infra/plan"
)

// ServeHTTP serves the HTTP API and, since a tunnel forwards one port, the WebSocket API too.
func (g *Gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	serve := g.serveRequest
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		serve = g.serveSocket
	}
	if refused := serve(w, r); refused != nil {
		refused.write(w)
	}
}

func (g *Gateway) serveRequest(w http.ResponseWriter, r *http.Request) *refusal {
	if headSize(r) > maxHead {
		return errHeadTooLarge
	}
	route, parameters, ok := matchRoute(r.Method, r.URL.Path)
	if !ok {
		return errNotFound
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxPayload))
	if err != nil {
		return errTooLarge
	}
	event := g.httpEvent(r, route, body)
	event.PathParameters = parameters
	w.Header().Set("Apigw-Requestid", event.RequestContext.RequestID)

	var response events.APIGatewayV2HTTPResponse
	if refused := g.call(route.Function, event, &response); refused != nil {
		return refused
	}
	return writeResponse(w, response)
}

func headSize(r *http.Request) int {
	size := len(r.Method) + len(r.RequestURI) + len(r.Host)
	for _, values := range r.Header {
		size += len(strings.Join(values, ","))
	}
	return size
}

func matchRoute(method, path string) (route plan.Route, parameters map[string]string, ok bool) {
	for _, route := range plan.HTTPRoutes {
		if route.Key == "$default" {
			return route, nil, true
		}
		verb, pattern, _ := strings.Cut(route.Key, " ")
		if verb != "ANY" && verb != method {
			continue
		}
		if pattern == path {
			return route, nil, true
		}
		prefix, greedy := strings.CutSuffix(pattern, "{proxy+}")
		if rest, ok := strings.CutPrefix(path, prefix); greedy && ok && rest != "" {
			return route, map[string]string{"proxy": rest}, true
		}
	}
	return plan.Route{}, nil, false
}

// Bodies of any other type, forms among them, reach a function in base64.
var textType = regexp.MustCompile(`^(text/|application/(json|xml|javascript))`)

// httpEvent builds payload format 2.0: header names in lower case, repeated values
// joined with commas, cookies apart, and the path decoded.
func (g *Gateway) httpEvent(r *http.Request, route plan.Route, body []byte) events.APIGatewayV2HTTPRequest {
	event := events.APIGatewayV2HTTPRequest{
		Version: "2.0", RouteKey: route.Key, RawPath: r.URL.Path, RawQueryString: r.URL.RawQuery,
		Headers: map[string]string{}, QueryStringParameters: map[string]string{}, Body: string(body),
		RequestContext: events.APIGatewayV2HTTPRequestContext{
			RouteKey: route.Key, Stage: plan.HTTPStage, RequestID: newID(), DomainName: r.Host,
			TimeEpoch: g.clock.Now().UnixMilli(),
			HTTP: events.APIGatewayV2HTTPRequestContextHTTPDescription{
				Method: r.Method, Path: r.URL.Path, Protocol: r.Proto, SourceIP: sourceIP(r), UserAgent: r.UserAgent(),
			},
		},
	}
	for name, values := range r.Header {
		event.Headers[strings.ToLower(name)] = strings.Join(values, ",")
	}
	delete(event.Headers, "cookie")
	for _, line := range r.Header.Values("Cookie") {
		event.Cookies = append(event.Cookies, strings.Split(line, "; ")...)
	}
	event.Headers["host"] = r.Host
	event.Headers["content-length"] = strconv.Itoa(len(body))
	event.Headers["x-forwarded-for"] = sourceIP(r)
	for name, values := range r.URL.Query() {
		event.QueryStringParameters[name] = strings.Join(values, ",")
	}
	if len(body) > 0 && !textType.MatchString(r.Header.Get("Content-Type")) {
		event.Body, event.IsBase64Encoded = base64.StdEncoding.EncodeToString(body), true
	}
	return event
}

// writeResponse ignores MultiValueHeaders, which format 2.0 doesn't have.
func writeResponse(w http.ResponseWriter, response events.APIGatewayV2HTTPResponse) *refusal {
	if response.StatusCode < 200 || response.StatusCode > 599 {
		return errFunction
	}
	body := []byte(response.Body)
	if response.IsBase64Encoded {
		var err error
		if body, err = base64.StdEncoding.DecodeString(response.Body); err != nil {
			return errFunction
		}
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	for name, value := range response.Headers {
		w.Header().Set(name, value)
	}
	for _, cookie := range response.Cookies {
		w.Header().Add("Set-Cookie", cookie)
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(response.StatusCode)
	_, _ = w.Write(body) //nolint:gosec // A function's response is passed on as it is.
	return nil
}
