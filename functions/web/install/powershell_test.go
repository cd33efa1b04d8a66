//go:build slow

package install_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

// This is PowerShell 7 with Windows' variables. It can't show the change to the registry's PATH.
func TestThePowerShellInstallerInstallsOnlyWhatMatchesItsChecksum(t *testing.T) {
	s := newSite(t)
	if err := os.MkdirAll(s.home, 0o700); err != nil {
		t.Fatal(err)
	}
	pack := func(content string) []byte {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		if err := errors.Join(archive.AddFS(fstest.MapFS{"beckon.exe": {Data: []byte(content), Mode: 0o755}}), archive.Close()); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	variables := []string{
		"PROCESSOR_ARCHITECTURE=x86", "PROCESSOR_ARCHITEW6432=ARM64", "LOCALAPPDATA=" + filepath.Join(s.home, "Local"),
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
	}
	checkInstaller(t, s, "beckon_windows_arm64.zip", "Local/Programs/Beckon/beckon.exe", pack, func() (string, error) {
		return s.run(t, variables, "../../../.tools/bin/pwsh", "-NoProfile", "-Command",
			"try { irm "+s.url+"/install.ps1 | iex } catch { Write-Host $_; exit 1 }")
	})
}
