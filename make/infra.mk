# Releasing and deploying. docs/deploy.md describes these targets.

CDK_VERSION := 2.1149.0
CFN_LINT_VERSION := 1.64.0
POWERSHELL_VERSION := 7.6.6

CDK := .tools/installed/cdk@$(CDK_VERSION)
CFN_LINT := .tools/installed/cfn-lint@$(CFN_LINT_VERSION)

BENCH_TARGETS += cost

# The local stack notes here each kind of AWS call that a test makes.
test test-all: export BECKON_CALL_LOG := $(CURDIR)/.tools/calls

.PHONY: cost downloads dist synth preflight deploy-local smoke reset-calls check-grants

test-tools: $(CFN_LINT)
test-all: $(CDK) .tools/installed/powershell@$(POWERSHELL_VERSION)

downloads: prerequisites
	go run ./infra/cmd/dist -host -out bin/downloads

dist: prerequisites ## Write the CLI's archives and checksums to dist/
	go run ./infra/cmd/dist -out dist

# A stack for any account: the CDK has no need to look for one.
synth: $(CDK) ## Write the CloudFormation template to cdk.out/; FLAGS="-c domain=…"
	AWS_EC2_METADATA_DISABLED=true CDK_DISABLE_CLI_TELEMETRY=true CDK_DISABLE_VERSION_CHECK=true \
		.tools/bin/cdk synth --quiet --no-notices -c owners=owner@example.com $(FLAGS)

preflight: prerequisites ## Check that your AWS account is ready for a deploy
	@go run ./infra/cmd/preflight $(FLAGS)

deploy-local: emulator $(CDK) ## Run the real cdk deploy into an emulator, and try the result
	@go run ./infra/cmd/deploy-local $(FLAGS)

smoke: prerequisites ## Try a running Beckon from outside: make smoke URL=…
	@go run ./infra/cmd/smoke '$(URL)'

reset-calls:
	@rm -rf .tools/calls && mkdir -p .tools/calls

check-grants:
	go run ./infra/cmd/check-grants .tools/calls

cost: emulator ## Price a month on AWS
	go test -count=1 -tags slow -v ./infra/cost $(FLAGS)
