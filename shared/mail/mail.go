// Package mail words the daily email and sends it through SES.
package mail

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	"github.com/aws/aws-sdk-go-v2/service/sesv2/types"
	"github.com/aws/smithy-go"

	"github.com/beckon/beckon/shared/channel"
)

//go:embed digest.html
var page string

// New returns the function that sends a digest from this address.
func New(config aws.Config, from string) func(context.Context, channel.Digest) error {
	client, layout := sesv2.NewFromConfig(config), template.Must(template.New("").Parse(page))
	utf8 := func(text string) *types.Content { return &types.Content{Data: &text, Charset: aws.String("UTF-8")} }
	return func(ctx context.Context, d channel.Digest) error {
		var html strings.Builder
		if err := layout.Execute(&html, d); err != nil {
			return err
		}
		_, err := client.SendEmail(ctx, &sesv2.SendEmailInput{
			FromEmailAddress: aws.String("Beckon <" + from + ">"),
			Destination:      &types.Destination{ToAddresses: []string{d.To}},
			Content: &types.EmailContent{Simple: &types.Message{
				Subject: utf8(d.Subject),
				Body:    &types.Body{Html: utf8(html.String()), Text: utf8(plain(d))},
				// RFC 8058: with both, a mail program shows an Unsubscribe button of its own.
				Headers: []types.MessageHeader{
					{Name: aws.String("List-Unsubscribe"), Value: aws.String("<" + d.UnsubscribeURL + ">")},
					{Name: aws.String("List-Unsubscribe-Post"), Value: aws.String("List-Unsubscribe=One-Click")},
				},
			}},
		})
		// SES's own message names the address.
		if refusal, ok := errors.AsType[smithy.APIError](err); ok {
			return channel.Failure("Amazon SES refused the last email (" + refusal.ErrorCode() + "). The account may still be in the SES sandbox.")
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
