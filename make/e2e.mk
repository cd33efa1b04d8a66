# The tests and scripts that drive a real browser and real agents.

TEST_TARGETS += test-e2e
TEST_ALL_TARGETS += test-e2e-slow
LINT_TARGETS += lint-e2e
BENCH_TARGETS += bench-browser

.PHONY: test-e2e test-e2e-slow lint-e2e record-hooks screenshots bench-browser

test-e2e: build test-tools ## Run only the tests in Chromium; ONLY=questions picks files
	cd e2e && npm test -- $(ONLY)

test-e2e-slow: build test-tools
	cd e2e && npm run test:slow

lint-e2e: e2e/node_modules/.for-test
	cd e2e && npm run --silent check

record-hooks: test-tools ## Record the pinned Claude Code's hook inputs as test data
	cd e2e && npm run script -- record-claude-code

screenshots: build test-tools ## Take the README's screenshots
	cd e2e && npm run script -- screenshots

bench-browser: build test-tools
	@echo '### The app'
	cd e2e && npm run --silent script -- bench-browser bench-voice
