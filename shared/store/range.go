package store

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"

	"github.com/beckon/beckon/shared/beckon"
)

// Range is the records of type T in one partition whose sort keys lie between two bounds, both included.
type Range[T any] struct {
	table    table
	pk       string
	from, to string
}

// afterAll sorts after any id, number or time that follows a prefix.
const afterAll = "\U0010FFFF"

// prefixed is the range of sort keys that start with prefix, which may be empty.
func prefixed[T any](t table, pk, prefix string) Range[T] {
	return Range[T]{t, pk, cmp.Or(prefix, " "), prefix + afterAll}
}

// Paging asks for one page of a list.
type Paging struct {
	// Cursor is the last page's Next, or empty for the first page.
	Cursor string
	// Limit is the most records to read. DynamoDB also ends a page at 1 MB.
	Limit      int
	Descending bool
}

// Page is part of a range. Next is empty on the last one.
type Page[T any] struct {
	Items []*T
	Next  string
	keys  []address
}

func cursorAt(sk string) string { return base64.RawURLEncoding.EncodeToString([]byte(sk)) }

// Page reads one page, and leaves its records loaded in the unit.
func (r Range[T]) Page(ctx context.Context, u *Unit, p Paging) (Page[T], error) {
	var page Page[T]
	if r.from > r.to || !(address{r.table, r.pk, r.to}).possible() {
		return page, nil
	}
	in := &dynamodb.QueryInput{
		TableName:                 aws.String(u.db.names[r.table]),
		KeyConditionExpression:    aws.String(attrPK + " = :pk AND " + attrSK + " BETWEEN :from AND :to"),
		ExpressionAttributeValues: item{":pk": str(r.pk), ":from": str(r.from), ":to": str(r.to)},
		ConsistentRead:            aws.Bool(true),
		ScanIndexForward:          aws.Bool(!p.Descending),
	}
	if p.Limit > 0 {
		// One more than was asked for tells whether there is a next page.
		in.Limit = aws.Int32(int32(min(p.Limit, 10_000)) + 1) //nolint:gosec // Bounded just here.
	}
	if p.Cursor != "" {
		sk, err := base64.RawURLEncoding.DecodeString(p.Cursor)
		start := address{r.table, r.pk, string(sk)}
		if err != nil || !start.possible() || start.sk < r.from || start.sk > r.to {
			return page, beckon.BadField("cursor", "isn't one that this list gave")
		}
		in.ExclusiveStartKey = start.key()
	}
	out, err := u.db.client.Query(ctx, in)
	if err != nil {
		return page, fmt.Errorf("list records: %w", err)
	}
	items, last := out.Items, out.LastEvaluatedKey
	if p.Limit > 0 && len(items) > p.Limit {
		items, last = items[:p.Limit], items[p.Limit-1]
	}
	for _, it := range items {
		record, err := decode[T](it)
		if err != nil {
			return page, err
		}
		at := address{r.table, r.pk, text(it, attrSK)}
		if known, ok := u.remember(at, row{record, text(it, attrStamp)}).record.(*T); ok {
			page.Items, page.keys = append(page.Items, known), append(page.keys, at)
		}
	}
	page.Next = cursorAt(text(last, attrSK))
	return page, nil
}

// All reads the whole range, in order.
func (r Range[T]) All(ctx context.Context, u *Unit) ([]*T, error) {
	var all []*T
	for cursor := ""; ; {
		page, err := r.Page(ctx, u, Paging{Cursor: cursor})
		if err != nil {
			return nil, err
		}
		all = append(all, page.Items...)
		if cursor = page.Next; cursor == "" {
			return all, nil
		}
	}
}

// Delete stages the removal of every record on the page.
func (p Page[T]) Delete(u *Unit) {
	for _, at := range p.keys {
		u.stage(write{remove, at, true}, nil)
	}
}
