package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/shared/beckon"
)

type verb int

const (
	put verb = iota
	remove
	hold
)

type write struct {
	verb verb
	at   address
	// blind writes whatever is there. Otherwise the item must still have the stamp it was loaded with.
	blind bool
}

// Put writes the record at the next commit, provided that it is still as it was loaded.
// A key that was never loaded must be new.
func (k Key[T]) Put(u *Unit, record *T) { u.stage(write{put, k.at, false}, record) }

// Overwrite writes the record at the next commit, whatever is there.
func (k Key[T]) Overwrite(u *Unit, record *T) { u.stage(write{put, k.at, true}, record) }

// Delete removes the record at the next commit, provided that it is still as it was loaded, if it was.
func (k Key[T]) Delete(u *Unit) {
	_, loaded := u.row(k.at)
	u.stage(write{remove, k.at, !loaded}, nil)
}

// Hold makes the next commit depend on the record being as it was loaded.
// Transactions that hold the same item conflict, so keep it off busy paths.
func (k Key[T]) Hold(u *Unit) {
	if !slices.ContainsFunc(u.writes, func(w write) bool { return w.at == k.at }) {
		u.writes = append(u.writes, write{hold, k.at, false})
	}
}

func (u *Unit) stage(w write, record any) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.rows[w.at] = row{record, u.rows[w.at].stamp}
	if i := slices.IndexFunc(u.writes, func(other write) bool { return other.at == w.at }); i >= 0 {
		w.blind = u.writes[i].blind
		u.writes[i] = w
		return
	}
	u.writes = append(u.writes, w)
}

// MaxWrites is the most items that one commit takes.
const MaxWrites = 100

// Commit makes all the staged writes or none. After an error the unit must not be used again.
func (u *Unit) Commit(ctx context.Context) error {
	writes, stamp := u.writes, beckon.NewID()
	u.writes = nil
	parts := make([]types.TransactWriteItem, len(writes))
	for i, w := range writes {
		var err error
		if parts[i], err = u.part(w, stamp); err != nil {
			return err
		}
	}
	if err := outcome(u.db.send(ctx, parts), stamp); err != nil {
		return err
	}
	for _, w := range writes {
		switch w.verb {
		case put:
			u.rows[w.at] = row{u.rows[w.at].record, stamp}
		case remove:
			u.rows[w.at] = row{}
		}
	}
	return nil
}

func (u *Unit) part(w write, stamp string) (types.TransactWriteItem, error) {
	r, name := u.rows[w.at], aws.String(u.db.names[w.at.table])
	var condition *string
	var values item
	switch {
	case w.blind:
	case r.stamp == "":
		condition = aws.String("attribute_not_exists(" + attrPK + ")")
	default:
		condition, values = aws.String(attrStamp+" = :w"), item{":w": str(r.stamp)}
	}
	switch w.verb {
	case remove:
		return types.TransactWriteItem{Delete: &types.Delete{
			TableName: name, Key: w.at.key(), ConditionExpression: condition, ExpressionAttributeValues: values,
		}}, nil
	case hold:
		return types.TransactWriteItem{ConditionCheck: &types.ConditionCheck{
			TableName: name, Key: w.at.key(), ConditionExpression: condition, ExpressionAttributeValues: values,
		}}, nil
	}
	if record, ok := r.record.(reviser); ok {
		record.Revise()
	}
	it, err := encode(w.at, r.record, stamp)
	return types.TransactWriteItem{Put: &types.Put{
		TableName: name, Item: it, ConditionExpression: condition, ExpressionAttributeValues: values,
		ReturnValuesOnConditionCheckFailure: types.ReturnValuesOnConditionCheckFailureAllOld,
	}}, err
}

// send uses a transaction only for several items, since one costs twice a plain write.
func (db *DB) send(ctx context.Context, parts []types.TransactWriteItem) (err error) {
	switch {
	case len(parts) == 0:
	case len(parts) == 1 && parts[0].Put != nil:
		p := parts[0].Put
		_, err = db.client.PutItem(ctx, &dynamodb.PutItemInput{
			TableName: p.TableName, Item: p.Item,
			ConditionExpression: p.ConditionExpression, ExpressionAttributeValues: p.ExpressionAttributeValues,
			ReturnValuesOnConditionCheckFailure: p.ReturnValuesOnConditionCheckFailure,
		})
	case len(parts) == 1 && parts[0].Delete != nil:
		d := parts[0].Delete
		_, err = db.client.DeleteItem(ctx, &dynamodb.DeleteItemInput{
			TableName: d.TableName, Key: d.Key,
			ConditionExpression: d.ConditionExpression, ExpressionAttributeValues: d.ExpressionAttributeValues,
		})
	default:
		_, err = db.client.TransactWriteItems(ctx, &dynamodb.TransactWriteItemsInput{TransactItems: parts})
	}
	return err
}

// outcome tells a lost race from a failure. The SDK repeats a write whose reply
// was lost, so a writer can fail its condition on its own stamp: that one won.
func outcome(err error, stamp string) error {
	var reasons []types.CancellationReason
	if failed, ok := errors.AsType[*types.ConditionalCheckFailedException](err); ok {
		reasons = []types.CancellationReason{{Code: aws.String("ConditionalCheckFailed"), Item: failed.Item}}
	} else if cancelled, ok := errors.AsType[*types.TransactionCanceledException](err); ok {
		reasons = cancelled.CancellationReasons
	}
	_, raced := errors.AsType[*types.TransactionConflictException](err)
	_, repeated := errors.AsType[*types.TransactionInProgressException](err)
	conflict := raced || repeated
	for _, reason := range reasons {
		if text(reason.Item, attrStamp) == stamp {
			return nil
		}
		conflict = conflict || slices.Contains(worthRetrying, aws.ToString(reason.Code))
	}
	switch {
	case err == nil:
		return nil
	case conflict:
		return ErrConflict
	}
	return fmt.Errorf("write records: %w", err)
}

// worthRetrying are the reasons for cancelling a transaction that pass. The SDK retries none of them.
var worthRetrying = []string{"ConditionalCheckFailed", "TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded"}
