package run

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
)

const outboxDir = "outbox"

// parcel is a file in the outbox: the events of one change, all of one life.
type parcel struct {
	Life   string           `json:"life"`
	Events []protocol.Event `json:"events"`
}

func (f Folder) post(parcels []parcel) error {
	for _, p := range parcels {
		data, err := json.Marshal(p)
		if err == nil {
			err = f.write(filepath.Join(outboxDir, fmt.Sprintf("%012d", p.Events[0].Seq)), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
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
