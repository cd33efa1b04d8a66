package iam_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/infra/plan/iam"
	"github.com/beckon/beckon/shared/deployment"
)

func getenv(name string) string {
	return map[string]string{deployment.RecordsTable: "R", deployment.LiveTable: "L", deployment.TimerARN: "T"}[name]
}

func allow(guard *iam.Guard, function, target, body string) error {
	r := httptest.NewRequest(http.MethodPost, "/", nil)
	r.Header.Set("X-Amz-Target", target)
	return guard.Allow(function, r, []byte(body), getenv)
}

func TestACallNeedsAGrantForEachOfItsParts(t *testing.T) {
	t.Setenv(iam.LogVariable, "")
	const db = "DynamoDB_20120810."
	for _, c := range []struct{ function, target, body, refusal string }{
		{plan.Ingest, db + "TransactWriteItems", `{"TransactItems":[{"Put":{"TableName":"L"}},{"Put":{"TableName":"R"}}]}`, ""},
		{plan.Socket, db + "TransactWriteItems", `{"TransactItems":[{"Put":{"TableName":"L"}},{"Delete":{"TableName":"R"}}]}`, "DeleteItem on records"},
		{plan.Web, db + "TransactWriteItems", `{"TransactItems":[{"ConditionCheck":{"TableName":"L"}}]}`, "ConditionCheckItem on live"},
		{plan.Web, db + "BatchGetItem", `{"RequestItems":{"R":{}}}`, "BatchGetItem on records"},
		{plan.Expire, db + "Query", `{"TableName":"L","IndexName":"due"}`, ""},
		{plan.API, db + "Query", `{"TableName":"L","IndexName":"due"}`, "Query on live/index/due"},
		{plan.API, db + "Scan", `{"TableName":"R"}`, "Scan on records"},
		{plan.API, db + "Query", `{"TableName":"payroll"}`, "unknown resource payroll"},
		{plan.Ingest, "AWSStepFunctions.StartExecution", `{"stateMachineArn":"T"}`, ""},
		{plan.API, "AWSStepFunctions.StartExecution", `{"stateMachineArn":"T"}`, "StartExecution on timer"},
		{plan.API, "AmazonSQS.SendMessage", `{}`, "doesn't know the service"},
	} {
		err := allow(new(iam.Guard), c.function, c.target, c.body)
		if (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%s, %s %s: got %v, want %q", c.function, c.target, c.body, err, c.refusal)
		}
	}
}

func TestTheAuditFindsRefusedCallsAndUnusedGrants(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(iam.LogVariable, dir)
	if iam.Audit(dir) == nil {
		t.Error("a run that noted nothing passed")
	}
	guard := new(iam.Guard)
	_ = allow(guard, plan.Web, "DynamoDB_20120810.Query", `{"TableName":"R"}`)
	_ = allow(guard, plan.API, "DynamoDB_20120810.Query", `{"TableName":"R"}`)
	report := iam.Audit(dir).Error()
	for finding, want := range map[string]bool{
		"used but not granted: web: dynamodb:Query on records":        true,
		"granted but no test uses it: api: dynamodb:Query on live":    true,
		"granted but no test uses it: api: dynamodb:Query on records": false,
	} {
		if strings.Contains(report, finding) != want {
			t.Errorf("%q should be reported: %t\n%s", finding, want, report)
		}
	}
}
