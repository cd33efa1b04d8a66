package api

import (
	"context"
	"net/http"

	"github.com/beckon/beckon/shared/httpapi"
	"github.com/beckon/beckon/shared/protocol"
	"github.com/beckon/beckon/shared/service/team"
)

func memberRoutes(r *httpapi.Router, s team.Service) {
	httpapi.Handle(r, within(http.MethodGet, "/members", "list-members", "List the members, invited ones too"),
		func(ctx context.Context, in *listing) (protocol.List[protocol.Member], error) {
			return s.Members(ctx, in.Caller(ctx), in.paging())
		})
	httpapi.Handle(r, creating("/members", "invite-member", "Invite an address"),
		func(ctx context.Context, in *sending[protocol.NewMember]) (protocol.Member, error) {
			return s.Invite(ctx, in.Caller(ctx), in.Body)
		})
	httpapi.Handle(r, within(http.MethodPost, "/invitations", "invite-members", "Invite every address in a pasted list"),
		func(ctx context.Context, in *sending[protocol.NewInvitations]) (protocol.Invitations, error) {
			return s.InviteAll(ctx, in.Caller(ctx), in.Body)
		})
	httpapi.Handle(r, within(http.MethodPost, "/members/{id}/invitation", "invite-again", "Replace an invitation's link, and send its email again"),
		func(ctx context.Context, in *naming) (protocol.Member, error) {
			return s.InviteAgain(ctx, in.Caller(ctx), in.ID)
		})
	httpapi.Handle(r, within(http.MethodPatch, "/members/{id}", "change-member", "Change a member's role"),
		func(ctx context.Context, in *changing[protocol.MemberChange]) (protocol.Member, error) {
			return s.SetRole(ctx, in.Caller(ctx), in.ID, in.Body.Role)
		})
	httpapi.HandleEmpty(r, within(http.MethodDelete, "/members/{id}", "remove-member", "Remove a member, or leave"),
		func(ctx context.Context, in *naming) error { return s.Remove(ctx, in.Caller(ctx), in.ID) })

	type link struct {
		Token string `path:"token"`
	}
	httpapi.Handle(r, httpapi.Route{ID: "preview-invitation", Method: http.MethodGet, Path: "/v1/invitations/{token}", Summary: "Read what an invitation's link is for", Public: true},
		func(ctx context.Context, in *link) (protocol.InvitationPreview, error) {
			return s.Preview(ctx, in.Token)
		})
}
