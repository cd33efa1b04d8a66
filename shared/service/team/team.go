// Package team is who belongs to a workspace, and how its owners have set it up:
// signing in, workspaces, members, invitations and projects.
package team

import (
	"slices"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/directory"
	"github.com/beckon/beckon/shared/service/settle"
)

// Service holds the use cases.
type Service struct {
	*settle.Settler
	Directory directory.Directory
	PublicURL string
	// Owners lists, with commas, the addresses that may create workspaces. "*" admits anyone.
	Owners string
}

// mayCreate reports whether the person is one of the owners named at deploy time.
func (s Service) mayCreate(p *beckon.Person) bool {
	return slices.ContainsFunc(strings.Split(s.Owners, ","), func(owner string) bool {
		address, err := beckon.ParseAddress(owner)
		return owner == "*" || (err == nil && p.Verified && address == p.Email)
	})
}
