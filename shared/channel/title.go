package channel

import "github.com/beckon/beckon/shared/beckon"

// Title says who wants what, with no content.
func Title(agent string, kind beckon.RequestKind) string {
	switch kind {
	case beckon.Permission:
		return agent + " needs permission"
	case beckon.Question:
		return agent + " has a question"
	case beckon.Plan:
		return agent + " has a plan for you"
	case beckon.Guardrail:
		return agent + " is paused by a guardrail"
	}
	return agent + " needs you"
}
