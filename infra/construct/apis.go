package construct

import (
	"strings"

	"github.com/aws/aws-cdk-go/awscdk/v2"
	gateway "github.com/aws/aws-cdk-go/awscdk/v2/awsapigatewayv2"
	"github.com/aws/constructs-go/constructs/v10"
	"github.com/aws/jsii-runtime-go"

	"github.com/beckon/beckon/infra/plan"
	"github.com/beckon/beckon/shared/deployment"
)

// addAPIs adds both APIs with no routes, and derives the addresses.
func (b *Beckon) addAPIs() {
	b.httpAPI = gateway.NewCfnApi(b.Construct, jsii.String("Http"), &gateway.CfnApiProps{
		Name: jsii.String(*b.stack.StackName() + " HTTP"), ProtocolType: jsii.String("HTTP"),
	})
	b.socketAPI = gateway.NewCfnApi(b.Construct, jsii.String("WebSocket"), &gateway.CfnApiProps{
		Name: jsii.String(*b.stack.StackName() + " WebSocket"), ProtocolType: jsii.String("WEBSOCKET"),
		RouteSelectionExpression: jsii.String(plan.SocketRouteSelection),
	})
	suffix := ".execute-api." + *b.stack.Region() + "." + *b.stack.UrlSuffix()
	b.URL = "https://" + *b.httpAPI.Ref() + suffix
	callback := "https://" + *b.socketAPI.Ref() + suffix + "/" + plan.SocketStage
	if b.options.Domain != "" {
		b.URL = "https://" + b.options.Domain
	}
	if emulator := b.options.Emulator; emulator != "" {
		// The app needs a host of its own. Only browsers resolve *.localhost, so the rest goes by path.
		b.URL = "http://" + *b.httpAPI.Ref() + ".execute-api.localhost" + emulator[strings.LastIndex(emulator, ":"):]
		callback = emulator + "/_aws/execute-api/" + *b.socketAPI.Ref() + "/" + plan.SocketStage
	}
	b.Outputs["Url"] = b.URL
	b.variables[deployment.PublicURL] = b.URL
	b.variables[deployment.CallbackURL] = callback
	b.variables[deployment.SocketURL] = "ws" + strings.TrimPrefix(callback, "http")
	b.arns[plan.Connections] = b.executeARN(b.socketAPI) + "/" + plan.SocketStage
}

func (b *Beckon) executeARN(api gateway.CfnApi) string {
	return *b.stack.FormatArn(&awscdk.ArnComponents{Service: jsii.String("execute-api"), Resource: api.Ref()})
}

func (b *Beckon) addHTTPRoutes() gateway.CfnStage {
	routes := b.addRoutes(b.httpAPI, plan.HTTPRoutes, func(function string) *gateway.CfnIntegrationProps {
		return &gateway.CfnIntegrationProps{
			IntegrationType: jsii.String("AWS_PROXY"), PayloadFormatVersion: jsii.String("2.0"),
			IntegrationUri: b.functions[function].FunctionArn(),
		}
	})
	accept(routes, "AwsSolutions-APIG4", "The functions check a session or key themselves, in the read that loads the gates. The app and the installers are public.")
	stage := b.addStage(b.httpAPI, plan.HTTPStage, routes)
	b.logAccess(stage, map[string]any{"method": "$context.httpMethod", "ms": "$context.responseLatency"})
	if b.options.Domain != "" {
		b.addDomain(stage)
	}
	return stage
}

func (b *Beckon) addSocketRoutes() {
	routes := b.addRoutes(b.socketAPI, plan.SocketRoutes, func(function string) *gateway.CfnIntegrationProps {
		if function == "" {
			return &gateway.CfnIntegrationProps{
				IntegrationType: jsii.String("MOCK"), TemplateSelectionExpression: jsii.String("200"),
				RequestTemplates: map[string]any{"200": `{"statusCode":200}`},
			}
		}
		return &gateway.CfnIntegrationProps{
			IntegrationType: jsii.String("AWS_PROXY"),
			IntegrationUri: jsii.String("arn:" + *b.stack.Partition() + ":apigateway:" + *b.stack.Region() +
				":lambda:path/2015-03-31/functions/" + *b.functions[function].FunctionArn() + "/invocations"),
		}
	})
	accept(routes, "AwsSolutions-APIG4", "The socket function admits a connection only with a ticket that works once.")
	stage := b.addStage(b.socketAPI, plan.SocketStage, routes)
	if b.options.SocketAccessLogs {
		b.logAccess(stage, map[string]any{"connection": "$context.connectionId"})
	} else {
		accept(stage, "AwsSolutions-APIG1", "A WebSocket's access log needs a role that is set for the whole account; the option socketAccessLogs turns it on.")
	}
}

// addRoutes adds the routes, with one integration for each function, and returns their scope.
func (b *Beckon) addRoutes(api gateway.CfnApi, routes []plan.Route, integrate func(function string) *gateway.CfnIntegrationProps) constructs.Construct {
	scope := constructs.NewConstruct(api, jsii.String("Routes"))
	targets := map[string]string{}
	// MiniStack refuses a template that has either kind of response.
	responses := b.options.Emulator == ""
	for _, planned := range routes {
		if targets[planned.Function] == "" {
			props := integrate(planned.Function)
			props.ApiId = api.Ref()
			integration := gateway.NewCfnIntegration(scope, jsii.String("To "+planned.Function), props).Ref()
			targets[planned.Function] = "integrations/" + *integration
			if planned.Function != "" {
				b.letInvoke(scope, planned.Function, "apigateway", b.executeARN(api)+"/*")
			} else if responses {
				// An integration that isn't a proxy must have a response, even if no route sends it.
				gateway.NewCfnIntegrationResponse(scope, jsii.String("Nothing"), &gateway.CfnIntegrationResponseProps{
					ApiId: api.Ref(), IntegrationId: integration, IntegrationResponseKey: jsii.String("$default"),
				})
			}
		}
		route := gateway.NewCfnRoute(scope, &planned.Key, &gateway.CfnRouteProps{
			ApiId: api.Ref(), RouteKey: &planned.Key, Target: jsii.String(targets[planned.Function]),
		})
		if planned.TwoWay && responses {
			route.SetRouteResponseSelectionExpression(jsii.String("$default"))
			gateway.NewCfnRouteResponse(scope, jsii.String(planned.Key+" reply"), &gateway.CfnRouteResponseProps{
				ApiId: api.Ref(), RouteId: route.Ref(), RouteResponseKey: jsii.String("$default"),
			})
		}
	}
	return scope
}

func (b *Beckon) addStage(api gateway.CfnApi, name string, routes constructs.Construct) gateway.CfnStage {
	stage := gateway.NewCfnStage(api, jsii.String("Stage"), &gateway.CfnStageProps{
		ApiId: api.Ref(), StageName: &name, AutoDeploy: jsii.Bool(true),
		DefaultRouteSettings: &gateway.CfnStage_RouteSettingsProperty{
			ThrottlingRateLimit:  jsii.Number(b.options.RequestsPerSecond),
			ThrottlingBurstLimit: jsii.Number(b.options.RequestsPerSecond),
		},
	})
	stage.Node().AddDependency(routes)
	return stage
}

// logAccess logs the route's key and never the path or query, where tickets and sign-in codes travel.
func (b *Beckon) logAccess(stage gateway.CfnStage, fields map[string]any) {
	fields["gateway_id"] = "$context.requestId"
	fields["request_id"] = "$context.integration.requestId" // As in the function's own log lines.
	fields["route"] = "$context.routeKey"
	fields["status"] = "$context.status"
	fields["ip"] = "$context.identity.sourceIp"
	fields["error"] = "$context.integration.error"
	logs := b.logGroup(stage)
	stage.SetAccessLogSettings(&gateway.CfnStage_AccessLogSettingsProperty{
		// Without the ":*" of the group's Arn attribute, which API Gateway strips and then reports as drift.
		DestinationArn: b.stack.FormatArn(&awscdk.ArnComponents{
			Service: jsii.String("logs"), Resource: jsii.String("log-group"), ResourceName: logs.LogGroupName(),
			ArnFormat: awscdk.ArnFormat_COLON_RESOURCE_NAME,
		}),
		Format: toJSON(fields),
	})
}

// addDomain leaves the API's own address on, so computers set up with it keep reporting.
func (b *Beckon) addDomain(stage gateway.CfnStage) {
	scope := b.httpAPI
	domain := gateway.NewCfnDomainName(scope, jsii.String("Domain"), &gateway.CfnDomainNameProps{
		DomainName: &b.options.Domain,
		DomainNameConfigurations: []any{&gateway.CfnDomainName_DomainNameConfigurationProperty{
			CertificateArn: &b.options.CertificateARN, EndpointType: jsii.String("REGIONAL"), SecurityPolicy: jsii.String("TLS_1_2"),
		}},
	})
	gateway.NewCfnApiMapping(scope, jsii.String("Mapping"), &gateway.CfnApiMappingProps{
		ApiId: b.httpAPI.Ref(), DomainName: domain.Ref(), Stage: stage.Ref(),
	})
	b.Outputs["DomainTarget"] = *domain.AttrRegionalDomainName()
}
