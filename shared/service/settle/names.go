package settle

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/beckon/beckon/shared/beckon"
	"github.com/beckon/beckon/shared/store"
)

// givenNames are short, and unlike each other when read aloud.
const givenNames = `Ada Aiko Alan Amara Anya Arlo Asha Axel Bea Bodhi Bruno Cai Carmen Cleo Cyrus Dara Diego Dot Edith Elio
Emil Esme Ezra Farah Felix Finn Freya Gia Grace Gus Hana Hedy Hugo Ida Idris Imani Inez Ivo Jade Jonas Juno Kai Kenji Kira
Kofi Lars Leila Leo Lina Luca Mabel Malik Mei Milo Mira Nadia Nico Nina Noor Nuno Odile Olga Omar Orla Oscar Otto Pablo
Peter Pia Priya Quinn Rafa Ravi Remy Rosa Ruby Rumi Sami Sana Sofia Sven Tariq Tess Theo Tomas Uma Ursula Vera Viggo Wanda
Wren Ximena Yara Yuki Yusuf Zane Zara Zelda Zoe`

// chooseName claims a name that no open agent has: the one it had, if it is resumed.
// It reads a handful of candidates at once, and so costs the same however many are taken.
func (c *Change) chooseName(ctx context.Context, openAgents int) error {
	agent, names := c.Target.Agent, strings.Fields(givenNames)
	var candidates []string
	if agent.Name != "" {
		candidates = append(candidates, agent.Name)
	}
	for i := range 16 {
		name := names[rand.N(len(names))] //nolint:gosec // A name is no secret.
		if i >= 8 {
			name = fmt.Sprintf("%s %d", name, 2+rand.N(2+2*openAgents/len(names))) //nolint:gosec // Nor is its number.
		}
		candidates = append(candidates, name)
	}
	keys := make([]store.Addr, len(candidates))
	for i, name := range candidates {
		keys[i] = store.Name(c.ID, name)
	}
	if err := c.Load(ctx, keys...); err != nil {
		return err
	}
	for _, name := range candidates {
		if key := store.Name(c.ID, name); key.In(c.Unit) == nil {
			agent.Name = name
			key.Put(c.Unit, &beckon.NameClaim{AgentID: agent.ID})
			return nil
		}
	}
	return store.ErrConflict
}

// Rename gives the agent a name that no other open agent has.
func (c *Change) Rename(ctx context.Context, name string) error {
	agent, key := c.Target.Agent, store.Name(c.ID, name)
	claim, err := key.Get(ctx, c.Unit)
	switch {
	case err != nil:
		return err
	case claim == nil:
		store.Name(c.ID, agent.Name).Delete(c.Unit)
		key.Put(c.Unit, &beckon.NameClaim{AgentID: agent.ID})
	case claim.AgentID != agent.ID:
		return beckon.Errorf(beckon.Conflict, "name_taken", "Another open agent is called %s.", name)
	}
	agent.Name = name
	c.Show()
	return nil
}
