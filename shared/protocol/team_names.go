package protocol

import "github.com/beckon/beckon/shared/beckon"

// Name returns what someone typed to name a thing, as one line that is safe to show.
func Name(field, typed string) (string, error) {
	name := Line(typed, beckon.MaxLabelChars)
	if name == "" {
		return "", beckon.BadField(field, "must have a visible character")
	}
	return name, nil
}
