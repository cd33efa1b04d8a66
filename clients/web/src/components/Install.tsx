import { useState } from "preact/hooks";
import { CopyBox } from "./CopyBox";

/** The line that installs the `beckon` command from this deployment. */
export function Install() {
  const [windows, setWindows] = useState(navigator.userAgent.includes("Windows"));
  const line = windows ? `irm ${location.origin}/install.ps1 | iex` : `curl -fsSL ${location.origin}/install.sh | sh`;
  return (
    <div class="stack">
      <div class="tabs">
        <button type="button" aria-current={!windows || undefined} onClick={() => setWindows(false)}>
          macOS and Linux
        </button>
        <button type="button" aria-current={windows || undefined} onClick={() => setWindows(true)}>
          Windows
        </button>
      </div>
      {windows && <p class="muted small">Run it in PowerShell.</p>}
      <CopyBox text={line} label="install command" />
    </div>
  );
}
