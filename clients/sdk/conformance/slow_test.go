//go:build slow

package conformance_test

import (
	"slices"
	"testing"

	"github.com/beckon/beckon/clients/sdk/conformance"
	"github.com/beckon/beckon/localstack/stacktest"
)

func install(t *testing.T, name string) conformance.Installed {
	sdks := conformance.SDKs()
	return sdks[slices.IndexFunc(sdks, func(s conformance.SDK) bool { return s.Name == name })].Install(t)
}

func TestPythonsBlockingClasses(t *testing.T) {
	playAll(t, stacktest.Start(t), install(t, "Python").Start(t, "--blocking"), func(c testCase) bool { return !c.Cancels })
}
