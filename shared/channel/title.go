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
	case beckon.Port:
		return agent + " wants a port opened"
	case beckon.Secret:
		return agent + " needs a secret"
	}
	return agent + " needs you"
}
