// Package metrics writes CloudWatch metrics as log lines in the embedded metric format, which costs no call.
package metrics

import (
	"context"
	"log/slog"
	"time"
)

// Metrics are those of one deployment.
type Metrics struct {
	Log        *slog.Logger
	Deployment string
}

// Answered records how long an agent waited for a person.
func (m Metrics) Answered(ctx context.Context, waited time.Duration) {
	m.write(ctx, "TimeToAnswer", "Seconds", waited.Seconds())
}

// Expired records a request that nobody answered.
func (m Metrics) Expired(ctx context.Context) { m.write(ctx, "RequestsExpired", "Count", 1) }

func (m Metrics) write(ctx context.Context, name, unit string, value float64) {
	m.Log.InfoContext(ctx, "metric", "Deployment", m.Deployment, name, value, "_aws", map[string]any{
		"Timestamp": time.Now().UnixMilli(),
		"CloudWatchMetrics": []map[string]any{{
			"Namespace":  "Beckon",
			"Dimensions": [][]string{{"Deployment"}},
			"Metrics":    []map[string]string{{"Name": name, "Unit": unit}},
		}},
	})
}
