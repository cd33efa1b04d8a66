package plan

// Route sends the requests or frames that match Key to Function.
type Route struct {
	// Key is in API Gateway's syntax.
	Key string
	// Function is empty for a WebSocket route that the gateway swallows itself.
	Function string
	// TwoWay sends the function's response body back as a frame.
	TwoWay bool
}

// HTTPRoutes lists the HTTP API's routes, most specific first, so the first
// match is the one API Gateway picks. {proxy+} matches one or more segments.
var HTTPRoutes = []Route{
	{Key: "ANY /v1/ingest/{proxy+}", Function: Ingest},
	{Key: "ANY /v1/{proxy+}", Function: API},
	{Key: "ANY /auth/{proxy+}", Function: API},
	{Key: "$default", Function: Web},
}

// SocketRouteSelection picks a frame's route.
const SocketRouteSelection = "$request.body.action"

// SocketRoutes lists the WebSocket API's routes.
var SocketRoutes = []Route{
	{Key: "$connect", Function: Socket},
	{Key: "$disconnect", Function: Socket},
	{Key: "subscribe", Function: Socket, TwoWay: true},
	{Key: "ping"},
}
