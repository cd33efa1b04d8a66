# The long fault simulation. It has the machine to itself, and a time limit of its own.

TEST_ALL_TARGETS += simulate

.PHONY: simulate

simulate: emulator ## Simulate 100,000 operations under faults; FLAGS="-seed 500"
	go test -count=1 -vet=off -timeout 60m -v -run TestTheRulesHold ./tests/simulation -operations 100000 -worlds 6 $(FLAGS)
