package stacktest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/localstack/emulator"
	"github.com/beckon/beckon/localstack/emulator/emulatortest"
)

// Items reads a whole table, past the faults and the list of calls.
func (s *Stack) Items(table plan.Resource) []map[string]types.AttributeValue {
	s.t.Helper()
	var items []map[string]types.AttributeValue
	db := dynamodb.NewFromConfig(emulator.Config(emulatortest.URL(s.t)))
	for _, planned := range plan.Tables {
		if planned.Name != table {
			continue
		}
		pages := dynamodb.NewScanPaginator(db, &dynamodb.ScanInput{TableName: aws.String(s.Env(plan.API).Getenv(planned.Variable))})
		for pages.HasMorePages() {
			page, err := pages.NextPage(s.t.Context())
			must(s.t, err)
			items = append(items, page.Items...)
		}
	}
	return items
}

// Dump is every table as text to search, an item a line. Nothing is escaped or
// encoded, so text that was stored in the clear is found even in a binary attribute.
func (s *Stack) Dump() string {
	s.t.Helper()
	var text strings.Builder
	for _, table := range plan.Tables {
		for _, item := range s.Items(table.Name) {
			text.WriteString(string(table.Name) + " " + show(&types.AttributeValueMemberM{Value: item}) + "\n")
		}
	}
	return text.String()
}

func show(attribute types.AttributeValue) string {
	var parts []string
	switch a := attribute.(type) {
	case *types.AttributeValueMemberS:
		return a.Value
	case *types.AttributeValueMemberN:
		return a.Value
	case *types.AttributeValueMemberB:
		return string(a.Value)
	case *types.AttributeValueMemberBS:
		return fmt.Sprintf("%s", a.Value)
	case *types.AttributeValueMemberL:
		for _, element := range a.Value {
			parts = append(parts, show(element))
		}
	case *types.AttributeValueMemberM:
		for _, name := range slices.Sorted(maps.Keys(a.Value)) {
			parts = append(parts, name+"="+show(a.Value[name]))
		}
	default:
		return fmt.Sprint(a)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
