# Go's fuzzer on what Beckon parses itself. `make test` runs only the seeds, and the inputs in testdata/fuzz that once failed.
# It is no part of test-all, since a random search can't give the same result twice.

FUZZTIME := 30s

.PHONY: fuzz

fuzz: prerequisites ## Fuzz each parser for FUZZTIME; ONLY=Rule picks targets
	@grep -rEo --include=fuzz_test.go --exclude-dir=node_modules '^func Fuzz[A-Za-z]*$(ONLY)[A-Za-z]*' clients shared | \
	while IFS=': ' read -r file _ target; do \
		echo "$$target"; \
		go test -vet=off -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 200x $(FLAGS) "./$${file%/*}" || exit; \
	done
