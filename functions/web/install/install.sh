#!/bin/sh
# Installs the beckon command from @ORIGIN@ into ~/.local/bin, or BECKON_INSTALL_DIR.
set -eu

origin='@ORIGIN@'
checksums='@CHECKSUMS@'

fail() {
  echo "beckon was not installed: $1" >&2
  exit 1
}

# Nothing runs until the last line, so a download that is cut short does nothing.
main() {
  case $(uname -s) in
    Linux) os=linux ;;
    Darwin) os=darwin ;;
    *) fail "this script is for Linux and macOS. In PowerShell, run: irm $origin/install.ps1 | iex" ;;
  esac
  case $(uname -m) in
    x86_64 | amd64) arch=amd64 ;;
    aarch64 | arm64) arch=arm64 ;;
    *) fail "there is no build for the processor $(uname -m)." ;;
  esac
  archive="beckon_${os}_${arch}.tar.gz"
  expected=$(echo "$checksums" | sed -n "s/  $archive\$//p")
  [ -n "$expected" ] || fail "$origin has no build for $os on $arch."

  dir=${BECKON_INSTALL_DIR:-$HOME/.local/bin}
  # Beside its destination, so that the rename is atomic and a running hook keeps its old file.
  work=$(mkdir -p "$dir" && mktemp -d "$dir/.beckon.XXXXXX") || fail "can't write to $dir. Set BECKON_INSTALL_DIR to another folder."
  trap 'rm -rf "$work"' EXIT

  curl -fsSL --retry 2 -o "$work/$archive" "$origin/downloads/$archive" || fail "couldn't download $origin/downloads/$archive."
  if command -v sha256sum >/dev/null; then
    actual=$(sha256sum <"$work/$archive")
  else
    actual=$(shasum -a 256 <"$work/$archive") || fail "checking the download needs sha256sum or shasum."
  fi
  [ "${actual%% *}" = "$expected" ] || fail "the download's checksum is wrong. If Beckon is being upgraded, try again in a minute."

  tar -xzf "$work/$archive" -C "$work" beckon
  mv -f "$work/beckon" "$dir/beckon"
  # The address that setup offers. It switches nothing on.
  (umask 077 && mkdir -p "$HOME/.beckon" && echo "$origin" >"$HOME/.beckon/server")

  command=beckon
  case ":$PATH:" in
    *":$dir:"*) ;;
    *)
      command="\"$dir/beckon\""
      echo "$dir is not on your PATH. To type just beckon, run this, and add it to your shell's profile:"
      echo "  export PATH=\"$dir:\$PATH\""
      ;;
  esac
  echo "Installed $dir/beckon. Next, run:"
  echo "  $command setup"
}

main
