# The TypeScript and Python SDKs. The Go one is part of the module.

RUFF := .tools/installed/ruff@0.17.5
MYPY := .tools/installed/mypy@2.4.1
PYTHON_BUILD := .tools/installed/build@1.6.1
SCHEMATHESIS := .tools/installed/schemathesis@4.32.5

LINT_TARGETS += lint-python lint-typescript-sdk

.PHONY: sdks lint-python lint-typescript-sdk

sdks: clients/sdk/typescript/node_modules/.for-test $(PYTHON_BUILD) ## Write the SDKs' npm package and wheel to .build/sdks/
	@rm -rf .build/sdks clients/sdk/typescript/dist && mkdir -p .build/sdks
	cd clients/sdk/typescript && npm pack --silent --pack-destination ../../../.build/sdks >/dev/null
	.tools/build/bin/python -m build --wheel --quiet --outdir .build/sdks clients/sdk/python

# The tests and the benchmark install those packages.
test-go test-e2e-slow bench-go: sdks
test-go: $(if $(filter test-all,$(MAKECMDGOALS)),$(SCHEMATHESIS))

lint-python: $(RUFF) $(MYPY)
	.tools/ruff/bin/ruff check --quiet --no-cache .
	.tools/ruff/bin/ruff format --quiet --no-cache --diff .
	cd clients/sdk/python && ../../../.tools/mypy/bin/mypy --no-error-summary --cache-dir ../../../.build/mypy

lint-typescript-sdk: clients/sdk/typescript/node_modules/.for-test
	cd clients/sdk/typescript && npm run --silent check
