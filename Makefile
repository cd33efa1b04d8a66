# Works with the make 3.81 that macOS ships. Each area adds its own targets in make/*.mk,
# and joins the main ones by appending to the lists below.

MINISTACK_VERSION := 1.4.21
GOLANGCI_LINT_VERSION := 2.12.2
BIOME_VERSION := 2.6.12

# For `make dev`. FLAGS go to beckon-local, as in FLAGS="--public-url https://…".
PORT := 7420
DATA := .data
FLAGS :=

TEST_TARGETS := test-go test-web
TEST_ALL_TARGETS :=
BENCH_TARGETS := bench-go
LINT_TARGETS := lint-go lint-biome lint-web

# Builds, tests and the linter use the same settings, so that each package is compiled once.
export CGO_ENABLED := 0
export GOFLAGS := $(filter-out -trimpath,$(shell go env GOFLAGS 2>/dev/null)) -trimpath

.DEFAULT_GOAL := help
# The targets of a list share the processor and one folder of noted AWS calls.
.NOTPARALLEL:

include $(wildcard make/*.mk)

.PHONY: help prerequisites emulator programs web build dev test test-all test-go test-web \
	test-tools lint lint-go lint-biome lint-web format bench bench-docs bench-go clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

# Installing

prerequisites:
	@scripts/check-prerequisites

# A stamp is named for its tool's version, so a new pin installs again.
.tools/installed/%: | prerequisites
	scripts/install-tool $(subst @, ,$*)
	@mkdir -p $(@D) && rm -f $(@D)/$(firstword $(subst @, ,$*))@* && touch $@

GOLANGCI_LINT := .tools/installed/golangci-lint@$(GOLANGCI_LINT_VERSION)
BIOME := .tools/installed/biome@$(BIOME_VERSION)

emulator: .tools/installed/ministack@$(MINISTACK_VERSION)

# Of a folder's npm packages: those that building it needs, and all of them.
%/node_modules/.for-build: %/package-lock.json | prerequisites
	cd $* && npm ci --omit=dev --no-audit --no-fund
	@touch $@

%/node_modules/.for-test: %/package-lock.json | prerequisites
	cd $* && npm ci --include=dev --no-audit --no-fund
	@touch $(@D)/.for-build $@

test-tools: emulator clients/web/node_modules/.for-test e2e/node_modules/.for-test
	@scripts/install-test-programs

# Building

# The CLI is copied, as an install copies it. Linux keeps a linker's own output in large pages,
# which it then maps whole into every hook: a megabyte or two of resident size that nothing reads.
programs: prerequisites
	go build -ldflags '-s -w' -o bin/ ./clients/cli/beckon ./localstack/beckon-local
	@cp bin/beckon bin/beckon.new && mv bin/beckon.new bin/beckon

web: clients/web/node_modules/.for-build
	cd clients/web && npm run --silent build -- --logLevel warn

build: emulator programs web downloads ## Write bin/beckon and bin/beckon-local
	@rm -rf bin/web && cp -R clients/web/dist bin/web && ln -s ../downloads bin/web/downloads
	$(add-voice)

dev: build ## Run Beckon on this computer
	@exec bin/beckon-local --listen 127.0.0.1:$(PORT) --data '$(DATA)' $(FLAGS)

# Checking

test: test-tools reset-calls $(TEST_TARGETS) check-grants ## Run the tests

test-all: GO_TEST_FLAGS += -tags slow
test-all: test $(TEST_ALL_TARGETS) ## Run the tests, the slow ones too

# The linter runs vet. Here it would analyse the whole CDK a second time.
test-go: test-tools
	$(if $(RACE),CGO_ENABLED=1) go test -count=1 -vet=off -timeout 20m $(if $(RACE),-race) $(GO_TEST_FLAGS) ./...

test-web: clients/web/node_modules/.for-test
	cd clients/web && npm test

lint: $(LINT_TARGETS) ## Run the linters and type checkers

lint-go: $(GOLANGCI_LINT)
	.tools/bin/golangci-lint run --allow-serial-runners ./...

lint-biome: $(BIOME)
	.tools/bin/biome check --error-on-warnings .

lint-web: clients/web/node_modules/.for-test
	cd clients/web && npm run --silent check

format: $(GOLANGCI_LINT) $(BIOME) ## Format the code
	.tools/bin/golangci-lint fmt
	.tools/bin/biome check --write .

bench: ## Measure the speed budgets
	@$(MAKE) --no-print-directory --keep-going $(BENCH_TARGETS)

bench-docs: ## Measure them, and put the figures in docs/performance.md
	@scripts/record-bench

bench-go: build
	go test ./bench -vet=off -timeout 30m -benchtime 1x -bench '$(or $(ONLY),.)'

clean: ## Remove what was built, but not the tools or the data of `make dev`
	rm -rf bin dist cdk.out .build clients/web/dist
