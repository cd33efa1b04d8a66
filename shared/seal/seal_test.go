package seal

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"
)

// vault stands in for Secrets Manager.
type vault struct {
	current, previous string
	down              bool
	reads             int
}

func (v *vault) keyring(now *time.Time) *Keyring {
	return NewKeyring(func(_ context.Context, previous bool) (string, error) {
		if v.reads++; v.down {
			return "", errors.New("down")
		}
		if previous {
			return v.previous, nil
		}
		return v.current, nil
	}, func() time.Time { return *now })
}

func sealed(t *testing.T, box Box) []byte {
	t.Helper()
	value, err := box.Seal(t.Context(), "item", "rm -rf build")
	if err != nil || bytes.Contains(value, []byte("build")) {
		t.Fatalf("sealed as %q: %v", value, err)
	}
	return value
}

func opens(t *testing.T, box Box, item string, value []byte) bool {
	t.Helper()
	var text string
	ok, err := box.Open(t.Context(), item, value, &text)
	if err != nil || ok != (text == "rm -rf build") {
		t.Fatalf("opened %v as %q: %v", ok, text, err)
	}
	return ok
}

func TestContentOpensOnlyUnderBothSaltsAndInItsOwnItem(t *testing.T) {
	keys := (&vault{current: "one"}).keyring(new(time.Now()))
	workspace, agent := NewSalt(), NewSalt()
	box := keys.Box(workspace, agent)
	value := sealed(t, box)
	if !opens(t, box, "item", value) {
		t.Error("it doesn't open")
	}
	altered := bytes.Clone(value)
	altered[len(altered)-1] ^= 1
	for name, opened := range map[string]bool{
		"in another item":               opens(t, box, "other", value),
		"altered":                       opens(t, box, "item", altered),
		"under a new workspace salt":    opens(t, keys.Box(NewSalt(), agent), "item", value),
		"under a new agent salt":        opens(t, keys.Box(workspace, NewSalt()), "item", value),
		"with the agent's salt deleted": opens(t, keys.Box(workspace, nil), "item", value),
	} {
		if opened {
			t.Errorf("it opens %s", name)
		}
	}
	if _, err := keys.Box(nil, agent).Seal(t.Context(), "item", "x"); err == nil {
		t.Error("it seals with no workspace salt")
	}
}

func TestRotatingTheSecretLosesNothingUntilTheNextRotation(t *testing.T) {
	now, secrets, salt := time.Now(), &vault{current: "one"}, NewSalt()
	box := func() Box { return secrets.keyring(&now).Box(salt, salt) }
	warm := box()
	before := sealed(t, warm)

	secrets.current, secrets.previous = "two", "one"
	if !opens(t, box(), "item", before) || !opens(t, warm, "item", sealed(t, box())) {
		t.Error("functions started before and after a rotation can't read each other")
	}

	secrets.current, secrets.previous = "three", "two"
	now = now.Add(time.Hour)
	after, cold := sealed(t, warm), box()
	if opens(t, cold, "item", before) || !opens(t, cold, "item", after) {
		t.Error("after two rotations, only what was sealed since should open")
	}
	if reads := secrets.reads; opens(t, cold, "item", before) || secrets.reads != reads {
		t.Error("a secret that is gone was looked for again")
	}
}

func TestAnOutageIsAnErrorAndNotErasure(t *testing.T) {
	secrets, salt := &vault{current: "one"}, NewSalt()
	value := sealed(t, secrets.keyring(new(time.Now())).Box(salt, salt))
	box := secrets.keyring(new(time.Now())).Box(salt, salt)
	secrets.down = true
	if _, err := box.Open(t.Context(), "item", value, new(string)); err == nil {
		t.Error("no error while the secret can't be read")
	}
	if secrets.down = false; !opens(t, box, "item", value) {
		t.Error("it doesn't open once the secret can be read")
	}
}
