package plan

import "github.com/beckon/beckon/shared/deployment"

// Every table has these string keys and this TTL attribute.
const (
	PartitionKey = "pk"
	SortKey      = "sk"
	TTLAttribute = "ttl"
)

// Table is a DynamoDB table, billed per request.
type Table struct {
	Name Resource
	// Variable tells a function the table's real name.
	Variable string
	// Durable tables have point-in-time recovery and outlive the stack.
	// Content must never be in one.
	Durable bool
	Indexes []Index
}

// Index is a global secondary index that projects keys only.
type Index struct {
	Name string
	// PartitionKey is a string attribute and SortKey a number.
	PartitionKey, SortKey string
}

// Tables lists the deployment's tables.
var Tables = []Table{
	{Name: Records, Variable: deployment.RecordsTable, Durable: true},
	{Name: Live, Variable: deployment.LiveTable, Indexes: []Index{
		{Name: "due", PartitionKey: "duepk", SortKey: "due"},
	}},
}

// IndexOf names a table's index, which IAM treats as a resource of its own.
func IndexOf(table Resource, index string) Resource {
	return table + "/index/" + Resource(index)
}
