package run

import (
	"context"
	"sync"
	"testing"
)

func TestAFolderGoesWhileAHookLooksForItsCourier(t *testing.T) {
	for range 200 {
		f := For(t.TempDir(), "claude-code", "session")
		if err := f.Enter(func(s *State) { s.Begin(Agent{}); s.End() }); err != nil {
			t.Fatal(err)
		}
		looking, stop := context.WithCancel(t.Context())
		var hook sync.WaitGroup
		hook.Go(func() {
			for looking.Err() == nil {
				f.Taken(Courier)
			}
		})
		_, err := f.Remove(true, func() {})
		stop()
		hook.Wait()
		if left := All(f.Home); err != nil || len(left) > 0 {
			t.Fatalf("left %v: %v", left, err)
		}
	}
}
