// Package mail words the daily email and sends it through SES.
package mail

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/beckon/beckon/shared/awscall"
	"github.com/beckon/beckon/shared/channel"
)

//go:embed digest.html
var page string

var layout = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(page)) })

// New returns the function that sends a digest from this address.
func New(config aws.Config, from string) func(context.Context, channel.Digest) error {
	type object = map[string]any
	client := awscall.NewSignedAs(config, "email", "ses")
	utf8 := func(text string) object { return object{"Data": text, "Charset": "UTF-8"} }
	return func(ctx context.Context, d channel.Digest) error {
		var html strings.Builder
		if err := layout().Execute(&html, d); err != nil {
			return err
		}
		body, err := json.Marshal(object{
			"FromEmailAddress": "Beckon <" + from + ">",
			"Destination":      object{"ToAddresses": []string{d.To}},
			"Content": object{"Simple": object{
				"Subject": utf8(d.Subject),
				"Body":    object{"Html": utf8(html.String()), "Text": utf8(plain(d))},
				// RFC 8058: with both, a mail program shows an Unsubscribe button of its own.
				"Headers": []object{
					{"Name": "List-Unsubscribe", "Value": "<" + d.UnsubscribeURL + ">"},
					{"Name": "List-Unsubscribe-Post", "Value": "List-Unsubscribe=One-Click"},
				},
			}},
		})
		if err != nil {
			return err
		}
		_, err = client.Post(ctx, "/v2/email/outbound-emails", http.Header{"Content-Type": {"application/json"}}, body)
		// SES's own message names the address.
		if refusal := awscall.Refusal(err); refusal.Status != 0 {
			code := cmp.Or(refusal.Code, strconv.Itoa(refusal.Status))
			return channel.Failure("Amazon SES refused the last email (" + code + "). The account may still be in the SES sandbox.")
		}
		return err
	}
}

func plain(d channel.Digest) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n\n", d.Subject)
	for _, row := range d.Rows {
		fmt.Fprintf(&text, "%s\n%s, open until %s\n%s\n\n", row.Title, row.Project, row.Until, row.URL)
	}
	if d.More > 0 {
		fmt.Fprintf(&text, "And %d more in the app.\n\n", d.More)
	}
	fmt.Fprintf(&text, "Settings: %s\nUnsubscribe: %s\n", d.SettingsURL, d.UnsubscribeURL)
	return text.String()
}
