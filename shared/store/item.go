package store

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

// format is raised when a record's JSON changes in a way that needs a migration.
const format = 1

// The attributes of an item.
const (
	attrPK     = "pk"
	attrSK     = "sk"
	attrData   = "d"
	attrFormat = "f"
	attrStamp  = "w"
	attrTTL    = "ttl"
	attrDuePK  = "duepk"
	attrDue    = "due"
)

type item = map[string]types.AttributeValue

type address struct {
	table  table
	pk, sk string
}

// join makes a key of parts. Only the last may be text that someone chose.
func join(parts ...string) string { return strings.Join(parts, "#") }

// possible reports whether DynamoDB could hold this key. Ids come from URLs, and an impossible one is just unknown.
func (a address) possible() bool {
	return a.sk != "" && len(a.sk) <= 1024 && len(a.pk) <= 2048 && utf8.ValidString(a.pk) && utf8.ValidString(a.sk)
}

func (a address) key() item { return item{attrPK: str(a.pk), attrSK: str(a.sk)} }

// A record may have these methods.
type (
	reviser interface{ Revise() }
	// expirer is dropped by the table's TTL, up to days late, so readers check for themselves.
	expirer interface{ Expires() time.Time }
	// debtor is found by the sweep once its time has come.
	debtor interface{ Due() time.Time }
)

func encode(at address, record any, stamp string) (item, error) {
	data, err := json.Marshal(record)
	if err != nil {
		return nil, fmt.Errorf("encode %T: %w", record, err)
	}
	it := at.key()
	it[attrData], it[attrFormat], it[attrStamp] = str(string(data)), num(format), str(stamp)
	if r, ok := record.(expirer); ok && !r.Expires().IsZero() {
		it[attrTTL] = num(r.Expires().Unix())
	}
	if r, ok := record.(debtor); ok && !r.Due().IsZero() {
		it[attrDuePK], it[attrDue] = str(duePartition), num(r.Due().Unix())
	}
	return it, nil
}

func decode[T any](it item) (*T, error) {
	record := new(T)
	if f, ok := it[attrFormat].(*types.AttributeValueMemberN); !ok || f.Value != strconv.Itoa(format) {
		return nil, fmt.Errorf("a stored %T isn't in format %d", record, format)
	}
	if err := json.Unmarshal([]byte(text(it, attrData)), record); err != nil {
		return nil, fmt.Errorf("decode %T: %w", record, err)
	}
	return record, nil
}

func str(s string) types.AttributeValue { return &types.AttributeValueMemberS{Value: s} }

func num(n int64) types.AttributeValue {
	return &types.AttributeValueMemberN{Value: strconv.FormatInt(n, 10)}
}

func text(it item, name string) string {
	if s, ok := it[name].(*types.AttributeValueMemberS); ok {
		return s.Value
	}
	return ""
}

// sortable spells a time so that keys sort by it.
func sortable(t time.Time) string {
	// A fifth digit would sort a year before all others.
	if t = t.UTC(); t.Year() > 9999 {
		return afterAll
	}
	return t.Format("2006-01-02T15:04:05.000000Z")
}
