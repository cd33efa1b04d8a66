package bundle

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

func fill(t *testing.T, dir string, names ...string) {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
}

func TestTheSpeechModelGoesToTheBucketAndItsScriptsBesideTheApp(t *testing.T) {
	const app = "functions/web/app/"
	before := []string{"downloads/checksums.txt", app + "assets/app.js", app + "index.html"}
	for name, c := range map[string]struct{ built, added []string }{
		"never built": {},
		"interrupted": {built: []string{"app/assets/voice/worker.js", "downloads/voice/model"}},
		"built": {
			built: []string{"app/voice.json", "app/assets/voice/worker.js", "downloads/voice/model"},
			added: []string{app + "voice.json", app + "assets/voice/worker.js", "downloads/voice/model"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			b, built := Bundle{Dir: t.TempDir()}, filepath.Join(t.TempDir(), "voice")
			fill(t, b.Dir, append(before, "downloads/voice/earlier-model")...)
			if c.built != nil {
				fill(t, built, c.built...)
			}
			if err := b.AddVoice(built); err != nil {
				t.Fatal(err)
			}
			var got []string
			err := fs.WalkDir(os.DirFS(b.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					got = append(got, path)
				}
				return err
			})
			if want := slices.Sorted(slices.Values(slices.Concat(before, c.added))); err != nil || !slices.Equal(got, want) {
				t.Errorf("got %v, %v, want %v", got, err, want)
			}
		})
	}
}
