# Dictation: the speech model and its runtime, which a build or a deploy takes along if they are there.

LINT_TARGETS += lint-voice

.PHONY: voice lint-voice

voice: clients/voice/node_modules/.for-test ## Fetch the speech model; the next build or deploy then serves dictation
	cd clients/voice && node build.mjs ../../.build/voice ../../.tools/models

# The slow tests and the benchmark dictate.
bench-browser test-e2e-slow: with-voice

.PHONY: with-voice
with-voice: voice build
	$(add-voice)

add-voice = @if [ -f .build/voice/app/voice.json ]; then cp -R .build/voice/app/. bin/web && cp -R .build/voice/downloads/. bin/downloads; fi

lint-voice: clients/voice/node_modules/.for-test
	cd clients/voice && npm run --silent check
