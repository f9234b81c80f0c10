# Written by `hook-bridge install`. Commit it, and do not edit it.
# An entry sets $agnos to the registry's folder and $agnos_call to the runner's arguments, and then
# evaluates this text. It is one block, so that no part of a copy that is cut short can run.
. {
Set-StrictMode -Off
$ErrorActionPreference = 'Continue'
$words = $agnos_call -split ' '
$registry = "$agnos/agnos.json"
$isUnix = $IsLinux -or $IsMacOS
$program = if ($isUnix) { 'hook-bridge-runner' } else { 'hook-bridge-runner.exe' }

function Read-Text($path) {
  "$(Get-Content -Raw -LiteralPath $path -Encoding UTF8 -ErrorAction Ignore)"
}

# Only whole paths count: any other would name a program of the project's.
$folders = "$env:PATH" -split $(if ($isUnix) { ':' } else { ';' }) -replace '"'
$runners = @($folders -match '^([a-z]:[\\/]|\\\\|/)' | ForEach-Object { "$_/$program" })
@PROJECT_RUNNER@$runners += (Read-Text "$HOME/@POINTER@").Trim(), "$HOME/.local/bin/$program"
foreach ($runner in $runners) {
  if ($runner -and (Test-Path -LiteralPath $runner -PathType Leaf -ErrorAction Ignore)) {
@RUN@
    break
  }
}

# Whether this gate has hooks, as far as that can be told with no runner. $pattern has the words
# that may declare one, or is empty for a gate that passes in doubt.
function Test-Hooks($pattern) {
  $state = if ($env:XDG_STATE_HOME) { "$env:XDG_STATE_HOME/hook-bridge" }
    elseif ($isUnix) { "$HOME/.local/state/hook-bridge" }
    else { "$env:LOCALAPPDATA/hook-bridge/state" }
  $text = Read-Text $registry
  foreach ($saved in Get-ChildItem -LiteralPath "$state/registries" -ErrorAction Ignore) {
    if ($text -and (Read-Text "$($saved.FullName)/agnos.json") -ceq $text) {
      return (Read-Text "$($saved.FullName)/gates") -split '\s' -ccontains $agnos_event
    }
  }
  $pattern -and $text -cmatch "(?<!\w)($pattern)(?!\w)"
}

$agnos_event = "$($words[1]):$($words[3])"
$why = @WHY@
$isGate, $pattern, $reply = switch -CaseSensitive ($agnos_event) {
@REFUSALS@
}
if (Test-Path -LiteralPath $registry) {
  try { [Console]::Error.WriteLine($why) } catch {} # constrained language forbids it
  # A native script is a hook, and is no filter.
  if ($reply -and $(if ($words[4]) { $isGate } else { Test-Hooks $pattern })) {
    $reply.Replace('%s', $why)
    exit 0
  }
}
switch ($words[1]) {
@SILENCES@
}
exit 0
}
