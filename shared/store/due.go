package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

// The sparse index of the live table that holds only what has a time to be looked at.
const (
	dueIndex     = "due"
	duePartition = "due"
)

// DueKind is the kind of record that has come due. It is the first part of the record's partition key.
type DueKind string

// The kinds of record that come due.
const (
	DueAgent   DueKind = "agents"
	DueRequest DueKind = "request"
	DueRemains DueKind = "remains"
	DueOutcome DueKind = "announced"
	DueErrand  DueKind = "errand"
)

// Due names a record whose time has come. The index lags, so the record must be read and judged afresh.
type Due struct {
	Kind        DueKind
	WorkspaceID string
	ID          string
}

// Due lists what is due by now, oldest first, up to limit.
func (db *DB) Due(ctx context.Context, now time.Time, limit int) ([]Due, error) {
	pages := dynamodb.NewQueryPaginator(db.client, &dynamodb.QueryInput{
		TableName:                 aws.String(db.names[live]),
		IndexName:                 aws.String(dueIndex),
		KeyConditionExpression:    aws.String("#p = :p AND #d <= :now"),
		ExpressionAttributeNames:  map[string]string{"#p": attrDuePK, "#d": attrDue},
		ExpressionAttributeValues: item{":p": str(duePartition), ":now": num(now.Unix())},
	})
	var due []Due
	for pages.HasMorePages() && len(due) < limit {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, fmt.Errorf("list what is due: %w", err)
		}
		for _, it := range page.Items {
			parts := strings.Split(text(it, attrPK), "#")
			due = append(due, Due{DueKind(parts[0]), parts[1], text(it, attrSK)})
		}
	}
	return due[:min(len(due), limit)], nil
}
