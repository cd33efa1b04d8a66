package settingsfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// Path leads to a value by the names of members and the indexes of lists. The empty one is the whole file.
type Path []string

// In returns the path of a value inside this one.
func (p Path) In(steps ...string) Path { return slices.Concat(p, steps) }

func (p Path) String() string { return strings.Join(p, ".") }

func (p Path) split() (parent Path, last string) { return p[:len(p)-1], p[len(p)-1] }

// child is a member of an object, or an element of a list, where its head is its value.
type child struct {
	step        string
	head, value *hujson.Value
}

func children(v *hujson.Value) (all []child) {
	if v == nil {
		return nil
	}
	switch container := v.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			member := &container.Members[i]
			name, _ := member.Name.Value.(hujson.Literal)
			all = append(all, child{name.String(), &member.Name, &member.Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			all = append(all, child{strconv.Itoa(i), &container.Elements[i], &container.Elements[i]})
		}
	}
	return all
}

// indexOf takes the last of two members with one name, as the programs that read these files do.
func indexOf(all []child, step string) int {
	for i, c := range slices.Backward(all) {
		if c.step == step {
			return i
		}
	}
	return -1
}

func (f *File) find(at Path) *hujson.Value {
	v := &f.root
	for _, step := range at {
		if list, ok := v.Value.(*hujson.Array); ok {
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(list.Elements) {
				return nil
			}
			v = &list.Elements[i]
			continue
		}
		all := children(v)
		i := indexOf(all, step)
		if i < 0 {
			return nil
		}
		v = all[i].value
	}
	return v
}

// Children returns the path of everything directly inside an object or a list.
func (f *File) Children(at Path) (paths []Path) {
	all, last := children(f.find(at)), map[string]int{}
	for i, c := range all {
		last[c.step] = i
	}
	for i, c := range all {
		if last[c.step] == i {
			paths = append(paths, at.In(c.step))
		}
	}
	return paths
}
