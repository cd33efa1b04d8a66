package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const outboxDir = "outbox"

// parcel is a file in the outbox: the events of one change, all of one life.
type parcel struct {
	Life   string           `json:"life"`
	Events []protocol.Event `json:"events"`
}

// staged is where a change's parcels wait while its state is written.
func (f Folder) staged(i int) string { return f.path(fmt.Sprint("staged-", i)) }

func (f Folder) stage(parcels []parcel) error {
	for i, p := range parcels {
		data, err := json.Marshal(p)
		if err == nil {
			err = os.WriteFile(f.staged(i), data, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// post moves the staged parcels to the outbox if a state that counts up to seq has been written, and otherwise drops them.
// It goes from the last, so that what a crash leaves is found from the first.
func (f Folder) post(parcels []parcel, seq int64) (err error) {
	for i, p := range slices.Backward(parcels) {
		if len(p.Events) > 0 && p.Events[0].Seq <= seq {
			err = os.Rename(f.staged(i), f.path(filepath.Join(outboxDir, fmt.Sprintf("%012d", p.Events[0].Seq))))
		} else {
			err = os.Remove(f.staged(i))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stranded returns the parcels that a process had staged when it died. One that it had half written is empty.
func (f Folder) stranded() (parcels []parcel) {
	for {
		data, err := os.ReadFile(f.staged(len(parcels)))
		if err != nil {
			return parcels
		}
		var p parcel
		_ = json.Unmarshal(data, &p)
		parcels = append(parcels, p)
	}
}

// parcels lists the outbox, oldest first.
func (f Folder) parcels() []os.DirEntry {
	entries, _ := os.ReadDir(f.path(outboxDir)) // A folder that is gone has nothing to send.
	return entries
}

// Batch is the oldest events in the outbox: as many of one life as fit in a report.
type Batch struct {
	Life   string
	Events []protocol.Event
	files  []string
}

// NextBatch returns an empty batch if the outbox is empty.
func (f Folder) NextBatch() (batch Batch, err error) {
	const maxBytes = beckon.MaxBodyBytes / 2
	err = f.locked(func() error {
		size := 0
		for _, entry := range f.parcels() {
			file := f.path(filepath.Join(outboxDir, entry.Name()))
			var p parcel
			data, err := os.ReadFile(file)
			if err != nil || json.Unmarshal(data, &p) != nil {
				_ = os.Remove(file) // It would block all that follows.
				continue
			}
			size += len(data)
			if batch.Life != "" && (p.Life != batch.Life || size > maxBytes || len(batch.Events)+len(p.Events) > protocol.MaxEvents) {
				break
			}
			batch = Batch{Life: p.Life, Events: append(batch.Events, p.Events...), files: append(batch.files, file)}
		}
		return nil
	})
	return batch, err
}

// Discard takes the batch out of the outbox.
func (b Batch) Discard() error {
	var errs []error
	for _, file := range b.files {
		errs = append(errs, os.Remove(file))
	}
	return errors.Join(errs...)
}
