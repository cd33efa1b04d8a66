package construct

import (
	"github.com/aws/aws-cdk-go/awscdk/v2"
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"
)

const nagKey = "cdk_nag"

// accept records why a cdk-nag rule doesn't apply to the resources under scope.
// It writes cdk-nag's metadata itself, so an app that uses the construct needs no
// particular version of cdk-nag, or any.
func accept(scope constructs.IConstruct, rule, reason string) {
	for _, child := range *scope.Node().FindAll(constructs.ConstructOrder_PREORDER) {
		resource, ok := child.(awscdk.CfnResource)
		if !ok {
			continue
		}
		earlier, _ := resource.GetMetadata(jsii.String(nagKey)).(map[string]any)
		rules, _ := earlier["rules_to_suppress"].([]any)
		resource.AddMetadata(jsii.String(nagKey), map[string]any{
			"rules_to_suppress": append(rules, map[string]any{"id": rule, "reason": reason}),
		})
	}
}
