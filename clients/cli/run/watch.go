package run

import (
	"context"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watch gets a value when the state changes, and at every tick besides, until the context ends.
// The tick is all there is where the system has no watches left to give.
func (f Folder) Watch(ctx context.Context, tick time.Duration) <-chan struct{} {
	var events <-chan fsnotify.Event
	var errs <-chan error
	if watcher, err := fsnotify.NewWatcher(); err == nil {
		context.AfterFunc(ctx, func() { _ = watcher.Close() })
		_ = watcher.Add(f.path(""))
		events, errs = watcher.Events, watcher.Errors
	}
	changes := make(chan struct{}, 1)
	go func() {
		for ticks := time.Tick(tick); ctx.Err() == nil; {
			select {
			case event := <-events:
				if event.Name != f.path(stateFile) {
					continue
				}
			case <-errs:
			case <-ticks:
			case <-ctx.Done():
			}
			select {
			case changes <- struct{}{}:
			default:
			}
		}
	}()
	return changes
}
