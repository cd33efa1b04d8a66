package project_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/beckon/beckon/clients/cli/project"
)

// lay runs a script, with real Git, in a new folder.
func lay(t *testing.T, script string) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("sh", "-ec", `repo() { git init -q -b main "$1"; git -C "$1" -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a; }`+"\n"+script)
	command.Dir, command.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH")}
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

func TestClonesAndWorktreesAreOneProjectAndNamesakesAreTwo(t *testing.T) {
	dir := lay(t, `
		remote() { repo "$1"; git -C "$1" remote add "${3:-origin}" "$2"; }
		remote app git@github.com:acme/app.git
		remote https 'https://maya:hunter2@GitHub.com/Acme/App/'
		remote port ssh://git@ssh.github.com:443/acme/app.git upstream
		git clone -q app copy; git -C app worktree add -q -b fix ../fix; mkdir -p app/src/deep; ln -s app link
		remote b/app git@github.com:other/app.git
		remote c/app git@gitlab.com:acme/app.git
		repo d/app; git -C d/app worktree add -q ../tree; git clone -q d/app d/copy
		repo e/app; mkdir -p f/app g/app
		remote azure git@ssh.dev.azure.com:v3/acme/shop/app; remote azure2 https://acme@dev.azure.com/acme/shop/_git/app`)
	groups := map[string]int{}
	for i, group := range [][]string{
		{"app", "https", "port", "copy", "fix", "app/src/deep", "link"}, {"b/app"}, {"c/app"},
		{"d/app", "d/tree", "d/copy"}, {"e/app"}, {"f/app"}, {"g/app"}, {"azure", "azure2"},
	} {
		key := project.Find(filepath.Join(dir, group[0]), "laptop").Ref.Key
		if other, ok := groups[key]; ok {
			t.Errorf("groups %d and %d are one project", other, i)
		}
		groups[key] = i
		for _, folder := range group {
			ref := project.Find(filepath.Join(dir, folder), "laptop").Ref
			if ref.Key != key || !strings.EqualFold(ref.Name, "app") || strings.Contains(fmt.Sprint(ref), "git") {
				t.Errorf("%s is %+v, and %s has the key %s", folder, ref, group[0], key)
			}
		}
	}
	start := project.Find(dir+"/app", "laptop")
	if moved := start.At(dir+"/fix", "laptop"); start.Branch != "main" || moved.Branch != "fix" || moved.Root != dir+"/fix" {
		t.Errorf("%+v moved to a worktree is %+v", start, moved)
	}
	if moved := start.At(dir+"/b/app", "laptop"); moved != start {
		t.Errorf("a visit made it %+v", moved)
	}
}

func TestAHomeThatIsARepositoryDoesNotSwallowItsFolders(t *testing.T) {
	home := lay(t, `repo .; mkdir notes`)
	t.Setenv("HOME", home)
	if found := project.Find(home+"/notes", "laptop"); found.Root != home+"/notes" {
		t.Fatalf("found %+v", found)
	}
}

func TestWindowsPaths(t *testing.T) {
	app := project.Find(`C:\Users\Maya\app`, "laptop")
	if app.Ref.Name != "app" || project.Find(`c:/users/maya/APP/`, "laptop").Ref.Key != app.Ref.Key || project.Find(`D:\app`, "laptop").Ref.Key == app.Ref.Key {
		t.Fatalf("found %+v", app)
	}
	place := project.Place{Root: app.Root, Dir: `C:\Users\Maya\app\src`}
	for given, outside := range map[string]bool{
		`main.go`: false, `c:\users\maya\app\src\main.go`: false, `..\..\app2\main.go`: true, `D:\Users\Maya\app\src\main.go`: true, `\\server\share\main.go`: true,
	} {
		if found := place.Locate(given); found.Outside != outside || (!outside && found.Shown != "src/main.go") {
			t.Errorf("%s is %+v", given, found)
		}
	}
}

func TestAPathIsShownWhereItReallyLeads(t *testing.T) {
	dir := lay(t, `mkdir -p app/src app-old away/deep; ln -s ../away/deep app/out; ln -s ../away/missing app/dangling; ln -s app/src in; ln -s loop app/loop`)
	t.Setenv("HOME", dir)
	place := project.Place{Root: dir + "/app", Dir: dir + "/app/src"}
	for given, want := range map[string]project.Path{
		"new/file":             {Shown: "src/new/file"},
		"..":                   {Shown: "."},
		dir + "/in/a":          {Shown: "src/a"},
		"../loop":              {Shown: "loop"},
		`C:\odd`:               {Shown: `src/C:\odd`},
		"../../app-old/a":      {Shown: dir + "/app-old/a", Outside: true},
		"../out/new/a":         {Shown: dir + "/away/deep/new/a", Outside: true},
		"../dangling":          {Shown: dir + "/away/missing", Outside: true},
		"../missing/../out/a":  {Shown: dir + "/away/deep/a", Outside: true},
		"~/.ssh/id":            {Shown: dir + "/.ssh/id", Outside: true},
		dir + "/app/out/../in": {Shown: dir + "/away/in", Outside: true, Unsure: true},
	} {
		found := place.Locate(given)
		if found.Real = ""; found != want {
			t.Errorf("%s is %+v, not %+v", given, found, want)
		}
	}
}
