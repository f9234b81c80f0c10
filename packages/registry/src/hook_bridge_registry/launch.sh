# Written by `hook-bridge install`. Commit it, and do not edit it.
# A harness's entry sets $agnos and sources this file, with the runner's arguments in "$@".

# Answers for the runner when it cannot.
agnos_event=$2:$4
agnos_refuse() {
  echo @NO_RUNNER@ >&2
  case $agnos_event in
@REFUSALS@
  esac
  exit 0
}

# Exits with the reply of the runner $1, or of its warm server. Returns if there is no such file.
agnos_ask() {
  [ -f "$1" ] && [ -x "$1" ] || return 0
  agnos_runner=$1
  shift
  set -- --root "$agnos" @SCOPE@"$@"
  for agnos_base in "${XDG_RUNTIME_DIR-}/hook-bridge" \
    "${XDG_STATE_HOME:-${HOME-}/.local/state}/hook-bridge/warm"; do
    case ${HOOK_BRIDGE_WARM-}:$agnos_base in 0:*) break ;; *:/*) ;; *) continue ;; esac
    [ -O "$agnos_base" ] && [ ! -h "$agnos_base" ] || continue
    for agnos_server in "$agnos_base"/????????; do
      if [ "$agnos_server/runner" -ef "$agnos_runner" ] && [ -O "$agnos_server" ]; then
        command . "$agnos_server/client.sh"
      fi
    done
  done
  "$agnos_runner" "$@" && exit 0
  agnos_refuse
}

agnos_rest=${PATH-}: # `$(command -v ...)` would cost a process
while [ -n "$agnos_rest" ]; do
  case $agnos_rest in /*) agnos_ask "${agnos_rest%%:*}/hook-bridge-runner" "$@" ;; esac
  agnos_rest=${agnos_rest#*:}
done
@PROJECT_RUNNER@agnos_noted=
{ read -r agnos_noted <"${HOME-}/@POINTER@"; } 2>/dev/null
for agnos_noted in "$agnos_noted" "${HOME-}/.local/bin/hook-bridge-runner" \
  /opt/homebrew/bin/hook-bridge-runner /usr/local/bin/hook-bridge-runner; do
  agnos_ask "$agnos_noted" "$@"
done
agnos_refuse
