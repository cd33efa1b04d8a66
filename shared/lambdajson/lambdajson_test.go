package lambdajson_test

import (
	"context"
	"testing"

	"github.com/beckon/beckon/shared/lambdajson"
)

func TestAResponseOutlastsTheNextCall(t *testing.T) {
	echo := lambdajson.Handler(func(_ context.Context, name string) (string, error) { return name, nil })
	first, _ := echo.Invoke(t.Context(), []byte(`"Ada"`))
	second, _ := echo.Invoke(t.Context(), []byte(`"Bob"`))
	if string(first) != `"Ada"` || string(second) != `"Bob"` {
		t.Errorf("got %s and %s", first, second)
	}
}
