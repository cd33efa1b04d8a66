package team

import (
	"cmp"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/rules"
	"github.com/beckon/beckon/shared/service/access"
)

// Changing any of these can let more run unasked, so each takes a recent sign-in.

func capMode(v *access.Visit, to *beckon.Mode) error {
	w := v.Workspace()
	if to == nil || *to == cmp.Or(w.MaxMode, beckon.ModeBypass) {
		return nil
	}
	w.MaxMode = *to
	v.Audit("workspace.max_mode").Detail = string(*to)
	return v.Actor.Recent(v.Now)
}

func setGuardrails(v *access.Visit, of *beckon.Guardrails, typed *beckon.Guardrails, audit func(detail string)) (err error) {
	if typed == nil {
		return nil
	}
	*of, err = rules.CheckGuardrails("guardrails", *typed)
	audit(of.Size())
	return cmp.Or(v.Actor.Recent(v.Now), err)
}

// setAllowList makes whoever saves the list answer for all of it.
func setAllowList(v *access.Visit, p *beckon.Project, typed *beckon.AllowList, audit func(detail string)) (err error) {
	if typed == nil {
		return nil
	}
	p.Allow, err = rules.CheckAllowList("allow", *typed)
	p.AllowBy = v.Actor.Setter()
	audit(p.Allow.Size())
	return cmp.Or(v.Actor.Recent(v.Now), err)
}
