// Package wiring builds what the functions share from their environment.
package wiring

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/fanout"
	"github.com/beckon/beckon/shared/metrics"
	"github.com/beckon/beckon/shared/seal"
	"github.com/beckon/beckon/shared/secrets"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/service/settle"
	"github.com/beckon/beckon/shared/store"
)

// Gates returns the way in for a function that touches no content and pushes nothing.
func Gates(env deployment.Env) (*access.Gates, error) {
	db := store.New(env.AWS, env.Getenv(deployment.RecordsTable), env.Getenv(deployment.LiveTable))
	return &access.Gates{DB: db, Now: env.Now}, env.Require(deployment.RecordsTable, deployment.LiveTable)
}

// Settler returns all that the use cases are built on.
func Settler(env deployment.Env) (*settle.Settler, error) {
	gates, err := Gates(env)
	if err = cmp.Or(err, env.Require(deployment.SecretARN, deployment.CallbackURL)); err != nil {
		return nil, err
	}
	days, err := strconv.Atoi(cmp.Or(env.Getenv(deployment.AuditDays), "365"))
	if err != nil || days < 1 {
		return nil, fmt.Errorf("%s must be a number of days", deployment.AuditDays)
	}
	gates.AuditFor = time.Duration(days) * 24 * time.Hour
	gates.Keyring = seal.NewKeyring(secrets.Reader(env.AWS, env.Getenv(deployment.SecretARN)), env.Now)
	return &settle.Settler{
		Gates: gates, Log: env.Log, SocketURL: env.Getenv(deployment.SocketURL),
		Connections: fanout.New(env.AWS, env.Getenv(deployment.CallbackURL)),
		Metrics:     metrics.Metrics{Log: env.Log, Deployment: env.Getenv(deployment.LiveTable)},
	}, nil
}
