package beckon

import "slices"

// Topic names a list of tabs. A change reads the few lists that it concerns, so that its cost doesn't grow
// with the workspace. A topic only finds tabs: the gates decide what each is sent.
type Topic string

const (
	// EveryAgent has the tabs that show all agents.
	EveryAgent Topic = "everyone"
	// TeamRequests has the tabs of those whose role lets them answer a teammate's agent.
	TeamRequests Topic = "approvers"
	// Runners is how each RunnerTopic starts.
	Runners Topic = "runner"
)

// maxProjectTopics keeps a subscription to one small transaction.
const maxProjectTopics = 8

// RunnerTopic has a member's own tabs, and those that have one of their agents open.
func RunnerTopic(memberID string) Topic { return Runners + "#" + Topic(memberID) }

// ProjectTopic has the tabs that list a project's agents. A tab may name any text as one.
func ProjectTopic(id string) Topic { return "project#" + Topic(DeriveID(id)) }

// Follow sets what a tab watches, and its topics. Shown is the agent that the watch names, if there is one yet.
func (s *Socket) Follow(watch *Watch, shown *Agent, role Role) {
	s.Watch, s.Topics = watch, nil
	if watch == nil || watch.Everyone || len(watch.Projects) > maxProjectTopics || (watch.Agent != "" && shown == nil) {
		s.Topics = []Topic{EveryAgent}
	} else {
		for _, id := range watch.Projects {
			s.Topics = append(s.Topics, ProjectTopic(id))
		}
		if shown != nil && shown.RunnerID != s.MemberID {
			s.Topics = append(s.Topics, RunnerTopic(shown.RunnerID))
		}
	}
	s.FollowRole(role)
}

// FollowRole brings the tab's topics in line with its member's role, and reports whether that changed them.
func (s *Socket) FollowRole(role Role) bool {
	listed := slices.Contains(s.Topics, TeamRequests)
	switch {
	case listed == role.Outranks(Developer):
		return false
	case listed:
		s.Topics = slices.DeleteFunc(slices.Clone(s.Topics), func(t Topic) bool { return t == TeamRequests })
	default:
		s.Topics = append(slices.Clip(s.Topics), TeamRequests)
	}
	return true
}
