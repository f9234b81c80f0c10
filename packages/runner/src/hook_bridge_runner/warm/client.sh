# Sourced by a launcher, to have the server in $agnos_server answer for the arguments in "$@".
# It exits with the reply. If it returns, the event is unjudged and still on standard input.
# The server sets $agnos_cat and, where there is no /proc, $agnos_env.

agnos_send() {
  umask
  printf '%s\0' "$$" 9 "$PWD" "$#" "$@" && read -r agnos_line <&8 || return
  kill -s CONT -- "-$agnos_line"
  read -r agnos_line <&8 || return
  agnos_sent=1
  if [ -z "$agnos_env" ]; then # loading a locale would be a quarter of the cost of `cat`
    agnos_locale=${LC_ALL+=$LC_ALL} LC_ALL=C \
      "$agnos_cat" /proc/self/environ "$agnos_mark" - "$agnos_mark"
  else
    "$agnos_env" -0 && "$agnos_cat" "$agnos_mark" - "$agnos_mark"
  fi
}

agnos_receive() {
  IFS= read -r agnos_said && read -r agnos_line || return
  case $agnos_line in
    -) return ;;
    +) # `read` takes one byte at a time
      agnos_line=$("$agnos_cat")
      case $agnos_line in *'
.') agnos_line=${agnos_line%??} ;; *) return 1 ;; esac ;;
  esac
  case $agnos_line in =) agnos_line= ;; {*}) ;; *) return 1 ;; esac
  [ -z "$agnos_said" ] || printf %b "$agnos_said" >&2
  [ -z "$agnos_line" ] || printf '%s\n' "$agnos_line"
  exit 0
}

# The runner gives these two variables back to hooks, and must not start with them itself.
agnos_report_lost() {
  [ -z "${PYTHONPATH+set}" ] || export HOOK_BRIDGE_PYTHONPATH="$PYTHONPATH"
  [ -z "${PYTHONHOME+set}" ] || export HOOK_BRIDGE_PYTHONHOME="$PYTHONHOME"
  unset PYTHONPATH PYTHONHOME
  exec "$agnos_runner" --lost "$@"
}

agnos_sent= agnos_mark=${agnos_server%/*}/mark
trap '' PIPE
for agnos_slot in "$agnos_server"/[0-9]*; do
  set -C
  { true >"$agnos_slot/claim"; } 2>&- || { set +C; continue; }
  set +C
  # Opening each for both ways first means that no open waits for a peer that is dead.
  {
    command exec 7<>"$agnos_slot/out" 8<"$agnos_slot/out" 7<>"$agnos_slot/in" 9>>"$agnos_slot/in"
  } 2>/dev/null || continue
  exec 7<&-
  agnos_send "$@" >&9 2>/dev/null || exec 9>&-
  [ -n "$agnos_sent" ] || break
  if agnos_receive <&8; then
    exec <&8
  else
    exec 8<&- 9>&-
    (agnos_report_lost "$@") </dev/null && exit 0
    agnos_refuse
  fi
  break
done
exec 7<&- 8<&- 9>&-
trap - PIPE
