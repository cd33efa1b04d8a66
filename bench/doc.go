// Package bench measures the speed budgets. Run it with `make bench`.
//
// Every figure is a count, or a ratio of times taken turn about in one run, so it
// holds on a busy machine. Each benchmark prints a Markdown table, and fails if a
// budget is missed. They are benchmarks only so that they can use the tests' stack.
package bench
