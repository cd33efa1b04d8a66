package preflight_test

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/beckon/beckon/infra/preflight"
	"github.com/beckon/beckon/localstack/emulator"
)

// account answers as the API references of STS, CloudFormation and Lambda describe.
type account struct {
	region               string
	expired              bool
	stacks               map[string]string
	concurrency, codeGiB int
}

func (a account) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	refuse := func(status int, code, message string) {
		w.WriteHeader(status)
		fmt.Fprintf(w, "<ErrorResponse><Error><Code>%s</Code><Message>%s</Message></Error></ErrorResponse>", code, html.EscapeString(message))
	}
	switch action, name := r.FormValue("Action"), r.FormValue("StackName"); {
	case a.expired:
		refuse(http.StatusForbidden, "ExpiredToken", "The security token included in the request is expired")
	case action == "GetCallerIdentity":
		fmt.Fprint(w, "<R><GetCallerIdentityResult><Arn>arn:aws:iam::111122223333:user/me</Arn></GetCallerIdentityResult></R>")
	case action == "DescribeStacks" && a.stacks[name] == "":
		refuse(http.StatusBadRequest, "ValidationError", "Stack with id "+name+" does not exist")
	case action == "DescribeStacks":
		fmt.Fprintf(w, "<R><DescribeStacksResult><Stacks><member>%s</member></Stacks></DescribeStacksResult></R>", a.stacks[name])
	default:
		fmt.Fprintf(w, `{"AccountLimit":{"UnreservedConcurrentExecutions":%d,"TotalCodeSize":%d},"AccountUsage":{"TotalCodeSize":%d}}`,
			a.concurrency, 75<<30, a.codeGiB<<30)
	}
}

func TestPreflightSaysWhatToFix(t *testing.T) {
	toolkit := func(version string) string {
		return "<Outputs><member><OutputKey>BootstrapVersion</OutputKey><OutputValue>" + version + "</OutputValue></member></Outputs>"
	}
	stack := func(description, status string) func(*account) {
		return func(a *account) {
			a.stacks["Beckon"] = "<Description>" + description + "</Description><StackStatus>" + status + "</StackStatus>"
		}
	}
	for _, c := range []struct {
		change func(*account)
		ready  bool
		says   string
	}{
		{func(*account) {}, true, "Beckon will be created"},
		{stack("Beckon: answer", "UPDATE_COMPLETE"), true, "Beckon will be updated"},
		{func(a *account) { a.concurrency = 10 }, true, "warn  quotas"},
		{func(a *account) { a.region = "cn-north-1" }, true, "warn  region"},
		{func(a *account) { a.region = "" }, false, "AWS_REGION"},
		{func(a *account) { a.expired = true }, false, "FAIL  credentials"},
		{func(a *account) { clear(a.stacks) }, false, "cdk bootstrap"},
		{func(a *account) { a.stacks["CDKToolkit"] = toolkit("4") }, false, "cdk bootstrap"},
		{func(a *account) { a.codeGiB = 75 }, false, "code storage"},
		{stack("Payroll", "CREATE_COMPLETE"), false, "stackName"},
		{stack("Beckon: answer", "UPDATE_ROLLBACK_FAILED"), false, "UPDATE_ROLLBACK_FAILED"},
	} {
		a := account{region: "eu-west-1", stacks: map[string]string{"CDKToolkit": toolkit("29")}, concurrency: 1000}
		c.change(&a)
		server := httptest.NewServer(a)
		config := emulator.Config(server.URL)
		config.Region = a.region
		var out strings.Builder
		err := preflight.Account{AWS: config, Stack: "Beckon", Toolkit: "CDKToolkit"}.Check(t.Context(), &out)
		server.Close()
		if (err == nil) != c.ready || !strings.Contains(out.String(), c.says) {
			t.Errorf("want ready %t and %q, got %v:\n%s", c.ready, c.says, err, &out)
		}
	}
}
