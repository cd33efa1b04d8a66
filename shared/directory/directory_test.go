package directory_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"github.com/beckon/beckon/shared/deployment"
	"github.com/beckon/beckon/shared/directory"
	"github.com/beckon/beckon/shared/protocol"
)

func TestAnInvitationMakesAnAccountWhateverBecomesOfItsEmail(t *testing.T) {
	const (
		create   = "[EMAIL] [{email a@acme.test} {email_verified true}] "
		resend   = "[EMAIL] [] RESEND"
		suppress = "[EMAIL] [{email a@acme.test} {email_verified false}] SUPPRESS"
		exists   = "UsernameExistsException"
		capped   = "LimitExceededException"
	)
	for name, test := range map[string]struct {
		resend bool
		errors []string
		calls  []string
		want   protocol.Mail
	}{
		"someone new":                        {false, []string{""}, []string{create}, protocol.MailSent},
		"someone with an account":            {false, []string{exists}, []string{create}, protocol.MailNone},
		"again, to someone who never came":   {true, []string{exists, ""}, []string{create, resend}, protocol.MailSent},
		"again, to someone with a password":  {true, []string{exists, "UnsupportedUserStateException"}, []string{create, resend}, protocol.MailNone},
		"again, past the cap":                {true, []string{exists, capped}, []string{create, resend}, protocol.MailFailed},
		"past the cap":                       {false, []string{capped, ""}, []string{create, suppress}, protocol.MailCapped},
		"past the cap, with an account made": {false, []string{capped, exists}, []string{create, suppress}, protocol.MailFailed},
		"an email that can't be delivered":   {false, []string{"CodeDeliveryFailureException"}, []string{create}, protocol.MailFailed},
	} {
		t.Run(name, func(t *testing.T) {
			var calls []string
			var password string
			cognito := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				var input struct {
					MessageAction, TemporaryPassword string
					DesiredDeliveryMediums           []string
					UserAttributes                   []struct{ Name, Value string }
				}
				if err := json.NewDecoder(r.Body).Decode(&input); err != nil {
					t.Error(err)
				}
				failure := test.errors[len(calls)]
				calls = append(calls, fmt.Sprint(input.DesiredDeliveryMediums, input.UserAttributes, " ", input.MessageAction))
				if failure != "" {
					w.WriteHeader(http.StatusBadRequest)
				} else {
					password = input.TemporaryPassword
				}
				_ = json.NewEncoder(w).Encode(map[string]string{"__type": failure})
			}))
			defer cognito.Close()

			mail, shown := directory.New(deployment.Env{
				AWS:    aws.Config{Region: "us-east-1", BaseEndpoint: &cognito.URL, Credentials: credentials.NewStaticCredentialsProvider("test", "test", "")},
				Getenv: func(string) string { return "us-east-1_pool" }, Log: slog.New(slog.DiscardHandler),
			}).Invite(t.Context(), "a@acme.test", test.resend)

			if mail != test.want || !slices.Equal(calls, test.calls) {
				t.Errorf("got %s after %q, want %s after %q", mail, calls, test.want, test.calls)
			}
			if shown != password || (shown != "") != (mail == protocol.MailCapped) {
				t.Errorf("the inviter is shown %q, and the account has %q", shown, password)
			}
		})
	}
}
