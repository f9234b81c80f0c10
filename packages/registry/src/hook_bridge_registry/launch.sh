# Written by `hook-bridge install`. Commit it, and do not edit it.
# A harness's entry sets $agnos and sources this file, with the runner's arguments in "$@".

# Answers for the runner when it cannot. $1 is the harness and $2 its event.
agnos_refuse() {
  echo @NO_RUNNER@ >&2
  case $1:$2 in
@REFUSALS@
  esac
  exit 0
}

agnos_runner=$(command -v hook-bridge-runner)
case $agnos_runner in /*) ;; *) agnos_runner= ;; esac
agnos_noted=
{ read -r agnos_noted <"${HOME-}/@POINTER@"; } 2>/dev/null
for agnos_runner in "$agnos_runner" @PROJECT_RUNNER@"$agnos_noted" \
  "${HOME-}/.local/bin/hook-bridge-runner" \
  /opt/homebrew/bin/hook-bridge-runner /usr/local/bin/hook-bridge-runner; do
  if [ -f "$agnos_runner" ] && [ -x "$agnos_runner" ]; then
    "$agnos_runner" --root "$agnos" @SCOPE@"$@" && exit 0
    break
  fi
done
agnos_refuse "$2" "$4"
