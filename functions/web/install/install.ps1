# Installs the beckon command from @ORIGIN@ into %LOCALAPPDATA%\Programs\Beckon, or BECKON_INSTALL_DIR.
# The block keeps its variables and preferences out of the session that runs it.
& {
    $ErrorActionPreference = 'Stop'
    # Windows PowerShell downloads many times slower while it draws progress.
    $ProgressPreference = 'SilentlyContinue'
    $origin = '@ORIGIN@'
    $checksums = '@CHECKSUMS@'

    # A 32-bit PowerShell has the machine's own processor in the first of these.
    $processor = if ($env:PROCESSOR_ARCHITEW6432) { $env:PROCESSOR_ARCHITEW6432 } else { $env:PROCESSOR_ARCHITECTURE }
    if (-not $processor) { throw "beckon was not installed: this script is for Windows. Run: curl -fsSL $origin/install.sh | sh" }
    $archive = "beckon_windows_$($processor.ToLowerInvariant()).zip"
    $line = $checksums -split "`n" | Where-Object { $_.EndsWith("  $archive") }
    if (-not $line) { throw "beckon was not installed: $origin has no build for Windows on $processor." }

    $dir = if ($env:BECKON_INSTALL_DIR) { $env:BECKON_INSTALL_DIR } else { Join-Path $env:LOCALAPPDATA 'Programs\Beckon' }
    $work = Join-Path ([IO.Path]::GetTempPath()) ([Guid]::NewGuid())
    $null = [IO.Directory]::CreateDirectory($dir), [IO.Directory]::CreateDirectory($work)
    try {
        $zip = Join-Path $work $archive
        Invoke-WebRequest -UseBasicParsing -Uri "$origin/downloads/$archive" -OutFile $zip
        if ((Get-FileHash -Algorithm SHA256 -LiteralPath $zip).Hash -ne $line.Split(' ')[0]) {
            throw "beckon was not installed: the download's checksum is wrong. If Beckon is being upgraded, try again in a minute."
        }
        Expand-Archive -LiteralPath $zip -DestinationPath $work

        # Windows won't replace a running program, but lets it be renamed. The next install clears it away.
        $program = Join-Path $dir 'beckon.exe'
        Get-ChildItem -LiteralPath $dir -Filter 'beckon.exe.*.old' | Remove-Item -ErrorAction SilentlyContinue
        if (Test-Path -LiteralPath $program) { Move-Item -LiteralPath $program "$program.$([Guid]::NewGuid()).old" }
        Move-Item -LiteralPath (Join-Path $work 'beckon.exe') $program
    }
    finally {
        Remove-Item -LiteralPath $work -Recurse -Force
    }

    # The address that setup offers. It switches nothing on.
    $settings = [IO.Directory]::CreateDirectory((Join-Path $HOME '.beckon'))
    [IO.File]::WriteAllText((Join-Path $settings.FullName 'server'), "$origin`n")

    if ($env:Path -split ';' -notcontains $dir) {
        $env:Path += ";$dir"
        $saved = [Environment]::GetEnvironmentVariable('Path', 'User')
        if ($saved -split ';' -notcontains $dir) { [Environment]::SetEnvironmentVariable('Path', "$saved;$dir".TrimStart(';'), 'User') }
    }
    Write-Host "Installed $program. Next, run:"
    Write-Host '  beckon setup'
}
