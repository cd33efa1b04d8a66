package team

import (
	"cmp"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/access"
	"github.com/beckon/beckon/shared/store"
)

// setAdmission replaces the rules. They reach each person at their next sign-in, when their groups are known.
func (s Service) setAdmission(v *access.Visit, in *[]protocol.Admission) error {
	key := store.Admission(v.ID)
	switch {
	case in == nil || (len(*in) == 0 && key.In(v.Unit) == nil):
		return nil
	case len(*in) > 0 && !s.Directory.OwnIssuer():
		return beckon.BadField("admission", "needs the team's own issuer; with Cognito, invite people")
	}
	admission := &beckon.Admission{WorkspaceID: v.ID}
	var spelled []string
	for i, typed := range *in {
		rule, err := parseRule(i+1, typed)
		if err != nil {
			return err
		}
		admission.Rules, spelled = append(admission.Rules, rule), append(spelled, rule.Subject()+": "+string(rule.Role))
	}
	if len(admission.Rules) == 0 {
		key.Delete(v.Unit)
	} else {
		key.Put(v.Unit, admission)
	}
	v.Audit("workspace.admission").Detail = cmp.Or(strings.Join(spelled, ", "), "nobody")
	return v.Actor.Recent(v.Now)
}

func parseRule(n int, typed protocol.Admission) (beckon.Rule, error) {
	rule := beckon.Rule{Group: strings.TrimSpace(typed.Group), Role: typed.Role}
	domain := strings.TrimPrefix(strings.TrimSpace(typed.Domain), "@")
	switch {
	case (domain == "") == (rule.Group == ""):
		return rule, beckon.BadField("admission", "rule %d must have either a domain or a group", n)
	case domain == "":
		return rule, nil
	case rule.Role == beckon.Owner:
		return rule, beckon.BadField("admission", "rule %d would make a whole domain owners; use a group", n)
	}
	// Reading it as part of an address spells it as addresses are spelled.
	address, err := beckon.ParseAddress("a@" + domain)
	if err != nil {
		return rule, beckon.BadField("admission", "rule %d must have a domain such as example.com", n)
	}
	rule.Domain = strings.TrimPrefix(address, "a@")
	return rule, nil
}
