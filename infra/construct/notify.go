package construct

import (
	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

// addNotifications names the notify function to those that call it, and the address that it may send from.
func (b *Beckon) addNotifications() {
	notify := b.functions[plan.Notify]
	b.variables[deployment.NotifyFunction], b.arns[plan.Notifier] = *notify.FunctionName(), *notify.FunctionArn()
	if b.options.EmailFrom != "" {
		b.variables[deployment.EmailFrom] = b.options.EmailFrom
		b.arns[plan.Email] = "arn:" + *b.stack.Partition() + ":ses:" + *b.stack.Region() + ":" + *b.stack.Account() + ":identity/*"
	}
}
