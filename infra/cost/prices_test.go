//go:build slow

package cost_test

// unit is something that AWS bills for, with its list price in us-east-1 in dollars.
type unit struct {
	name  string
	price float64
}

const million = 1e6

var (
	httpCalls     = unit{"HTTP API requests", 1.00 / million}
	messages      = unit{"WebSocket messages", 1.00 / million}
	socketMinutes = unit{"WebSocket minutes", 0.25 / million}
	invocations   = unit{"Lambda invocations", 0.20 / million}
	gbSeconds     = unit{"Lambda GB-seconds", 13.3334 / million}
	readUnits     = unit{"DynamoDB read units", 0.125 / million}
	writeUnits    = unit{"DynamoDB write units", 0.625 / million}
	transitions   = unit{"State transitions", 25.0 / million}
	logMB         = unit{"Logs, MB", 0.53 / 1024}
	transferMB    = unit{"Data out, MB", 0.09 / 1024}
	activeUsers   = unit{"Cognito users", 0.015}
	alarms        = unit{"Alarms", 0.10}
	metrics       = unit{"Custom metrics", 0.30}
	secrets       = unit{"Secrets", 0.40}
	storedGB      = unit{"Records with recovery, GB", 0.45}
	// indexWrites are among the write units, and are counted apart for their limit.
	indexWrites = unit{"Writes to the due index", 0}

	units = []unit{
		transitions, writeUnits, readUnits, httpCalls, messages, socketMinutes, invocations, gbSeconds,
		logMB, transferMB, activeUsers, metrics, alarms, secrets, storedGB, indexWrites,
	}
)

// usage is an amount of each unit.
type usage map[unit]float64

func (u usage) add(other usage, times float64) {
	for unit, amount := range other {
		u[unit] += amount * times
	}
}

func (u usage) dollars() (sum float64) {
	for unit, amount := range u {
		sum += amount * unit.price
	}
	return sum
}
