package bundle

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Platform is an operating system and processor, by Go's names.
type Platform struct{ OS, Arch string }

// Platforms lists where the CLI runs.
var Platforms = []Platform{
	{"darwin", "amd64"}, {"darwin", "arm64"}, {"linux", "amd64"}, {"linux", "arm64"}, {"windows", "amd64"}, {"windows", "arm64"},
}

// Host is this machine's platform.
var Host = Platform{runtime.GOOS, runtime.GOARCH}

// ChecksumsFile lists a release's archives in the format of sha256sum.
const ChecksumsFile = "checksums.txt"

// packedAt is every packed file's time, so that archives are reproducible. A zip can't go before 1980.
var packedAt = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

type packedFile struct {
	name    string
	mode    os.FileMode
	content []byte
}

// Release writes an archive of the CLI for each platform into dir, and their checksums.
func Release(ctx context.Context, checkout, dir string, platforms []Platform) error {
	scratch, err := os.MkdirTemp("", "beckon-release")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	license, err := os.ReadFile(filepath.Join(checkout, "LICENSE"))
	if err != nil {
		return err
	}
	var checksums []byte
	for _, platform := range platforms {
		program, extension, pack := "beckon", "tar.gz", packTar
		if platform.OS == "windows" {
			program, extension, pack = "beckon.exe", "zip", packZip
		}
		path := filepath.Join(scratch, program)
		if err := compile(ctx, checkout, "./clients/cli/beckon", path, platform, "", versionFlag(ctx, checkout)); err != nil {
			return err
		}
		binary, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		archive, err := pack([]packedFile{{program, 0o755, binary}, {"LICENSE", 0o644, license}})
		if err != nil {
			return err
		}
		name := fmt.Sprintf("beckon_%s_%s.%s", platform.OS, platform.Arch, extension)
		if err := writeFile(filepath.Join(dir, name), archive); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return writeFile(filepath.Join(dir, ChecksumsFile), checksums)
}

// versionFlag stamps the commit. Source that came without git gets the CLI's own default.
func versionFlag(ctx context.Context, checkout string) string {
	cmd := exec.CommandContext(ctx, "git", "describe", "--tags", "--always", "--dirty", "--abbrev=12")
	cmd.Dir = checkout
	version, err := cmd.Output()
	if err != nil {
		return ""
	}
	return "-X github.com/beckon/beckon/clients/cli/command.linkedVersion=" + strings.TrimSpace(string(version))
}

func packTar(files []packedFile) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	for _, file := range files {
		if err := archive.WriteHeader(&tar.Header{Name: file.name, Mode: int64(file.mode), Size: int64(len(file.content)), ModTime: packedAt}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return out.Bytes(), err
}

func packZip(files []packedFile) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: packedAt}
		header.SetMode(file.mode)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(file.content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
