# Written by `hook-bridge install`. Commit it, and do not edit it.
# An entry sets $agnos to the registry's folder and sources this file, with the runner's arguments
# in "$@". It is one block, so that no part of a copy that is cut short can run.
agnos_line=
[ -z "$agnos_line" ] || return 0 # this copy has CRLF line ends
{
set +efu # an exported SHELLOPTS may have set them
agnos_event=$2:$4 agnos_script=${5-}
agnos_state=${XDG_STATE_HOME:-$HOME/.local/state}/hook-bridge

# Whether this gate has hooks, as far as that can be told with no runner. $1 has the words that
# may declare one, or is empty for a gate that passes in doubt.
agnos_has_hooks() {
  [ -e "$agnos/agnos.json" ] || return 1
  [ -z "$agnos_script" ] || return 0
  for agnos_saved in "$agnos_state"/registries/* \
    "${LOCALAPPDATA:-$agnos_state}"/hook-bridge/state/registries/*; do # in Git Bash
    if { IFS= read -r agnos_line <"$agnos_saved/root"; } 2>/dev/null &&
      [ "$agnos_line" -ef "$agnos" ] && cmp -s "$agnos_saved/agnos.json" "$agnos/agnos.json"; then
      grep -qx "$agnos_event" "$agnos_saved/gates"
      [ $? != 1 ]
      return
    fi
  done
  [ -n "$1" ] || return 1
  grep -qwE "$1" "$agnos/agnos.json"
  [ $? != 1 ]
}

# Denies with the reply $2, if the gate has hooks.
agnos_deny() {
  agnos_has_hooks "$1" || return 0
  printf '%s\n' "$2"
  case 2:$agnos_event in @DENIED_BY_EXIT@) exit 2 ;; esac
  exit 0
}

# Withholds a tool's output with the reply $2, if there is a filter. A native script is none.
agnos_withhold() {
  [ -n "$agnos_script" ] || agnos_deny "$@"
}

# Where the team installs from, if the registry says.
agnos_source() {
  LC_ALL=C grep -oE @JSON_TOKEN@ "$agnos/agnos.json" |
    LC_ALL=C awk @INSTALL_FROM@
} 2>/dev/null

# Sets $agnos_why to the advice for the source $1, which may be empty.
agnos_advise() {
  agnos_why='.` in a clone of it'
  [ -z "$1" ] || agnos_why=$1'` in the folder of agnos.json'
  agnos_why=@BEFORE_SOURCE@$agnos_why@AFTER_SOURCE@
}

# Answers for the runner when it cannot.
agnos_refuse() {
  agnos_line=$(agnos_source) agnos_newline='
'
  agnos_advise "${agnos_line%"$agnos_newline"*}"
  [ ! -e "$agnos/agnos.json" ] || printf '%s\n' "$agnos_why" >&2
  agnos_advise "${agnos_line#*"$agnos_newline"}"
  case $agnos_event in
@REFUSALS@
  esac
  case $agnos_event in
@SILENCES@
  esac
  exit 0
}

# Exits with the reply of the runner $1, or of its warm server. Returns if there is no such file.
agnos_ask() {
  [ -f "$1" ] && [ -x "$1" ] || return 0
  agnos_runner=$1
  shift
  set -- --root "$agnos" @SCOPE@"$@"
  for agnos_base in "$XDG_RUNTIME_DIR/hook-bridge" "$agnos_state/warm"; do
    case $HOOK_BRIDGE_WARM:$agnos_base in 0:*) break ;; *:/*) ;; *) continue ;; esac
    [ -O "$agnos_base" ] && [ ! -h "$agnos_base" ] || continue
    for agnos_server in "$agnos_base"/????????; do
      if [ "$agnos_server/runner" -ef "$agnos_runner" ] && [ -O "$agnos_server" ]; then
        [ -r "$agnos_server/client.sh" ] && command . "$agnos_server/client.sh"
      fi
    done
  done
@SET_PYTHON_PATHS_ASIDE@
  "$agnos_runner" "$@" && exit 0
  case $?:$agnos_event in @DENIED_BY_EXIT@) exit 2 ;; esac
  agnos_refuse
}

agnos_rest=$PATH: # `$(command -v ...)` would cost a process
while [ -n "$agnos_rest" ]; do
  case $agnos_rest in /*) agnos_ask "${agnos_rest%%:*}/hook-bridge-runner" "$@" ;; esac
  agnos_rest=${agnos_rest#*:}
done
@PROJECT_RUNNER@agnos_noted=
{ read -r agnos_noted <"$HOME/@POINTER@"; } 2>/dev/null
for agnos_noted in "$agnos_noted" "$HOME/.local/bin/hook-bridge-runner" \
  /opt/homebrew/bin/hook-bridge-runner /usr/local/bin/hook-bridge-runner; do
  agnos_ask "$agnos_noted" "$@"
done
agnos_refuse
}
