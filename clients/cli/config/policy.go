package config

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/beckon/beckon/shared/beckon"
)

// linkedSystemFile moves the system-wide file, for a build that sets it with the linker's -X.
// No variable does, or anyone could step out from under the caps.
var linkedSystemFile string

func systemFile() string {
	switch {
	case linkedSystemFile != "":
		return linkedSystemFile
	case runtime.GOOS == "windows":
		// Not ProgramData, where any user may create a folder.
		return `C:\Program Files\Beckon\config.env`
	}
	return "/etc/beckon/config.env"
}

// Policy is what the system-wide file lays down.
type Policy struct {
	File string
	// Server, if set, is the only one that this computer reports to.
	Server string
	// Remote and Detail are the most that a person can choose.
	Remote beckon.Remote
	Detail beckon.Detail
}

// Admits says why this server can't be used, or nil if it can.
func (p Policy) Admits(server string) error {
	if p.Server != "" && p.Server != server {
		return fmt.Errorf("%s sets this computer's server to %s, so %s can't be used", p.File, p.Server, server)
	}
	return nil
}

// readPolicy reads the system-wide file. Any fault in it may hide a cap, so it then caps everything.
func readPolicy(path string) (Policy, []string) {
	policy := Policy{File: path, Remote: beckon.RemoteTeam, Detail: beckon.DetailFull}
	values, problems, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return policy, nil
	} else if err != nil {
		problems = []string{fmt.Sprintf("The system-wide settings can't be read: %v.", err)}
	}
	for _, name := range names {
		text, set := values[name]
		if !set {
			continue
		}
		switch name {
		case ServerName:
			policy.Server, err = ParseServer(text)
		case RemoteName:
			policy.Remote, err = ParseRemote(text)
		case DetailName:
			policy.Detail, err = ParseDetail(text)
		default:
			err = errors.New("that is each person's own setting, and can't be set system-wide")
		}
		if err != nil {
			problems = append(problems, fmt.Sprintf("%s in %s: %v.", name, path, err))
		}
	}
	if len(problems) > 0 {
		policy.Remote, policy.Detail = beckon.RemoteOff, beckon.DetailSummary
		problems = append(problems, fmt.Sprintf("Answers are off until an administrator corrects %s.", path))
	}
	return policy, problems
}
