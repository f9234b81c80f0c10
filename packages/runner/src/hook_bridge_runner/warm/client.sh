# Sourced by a launcher, to have the server in $agnos_server answer for the arguments in "$@".
# This script exits with the reply. If it returns, the unjudged event is still on standard input.
# The server sets $agnos_cat and, where there is no /proc, $agnos_env.
#
# The hook gets this shell's environment, so no exported variable and no option may stay changed.
# An exported SHELLOPTS can turn on any option, and an exported TMOUT would end a `read`.

agnos_send() {
  umask
  printf '%s\0' "$$" 9 "$PWD" "$#" "$@" && TMOUT= read -r agnos_line <&8 || return
  kill -s CONT -- "-$agnos_line"
  TMOUT= read -r agnos_line <&8 || return
  agnos_outcome=lost
  if [ -z "$agnos_env" ]; then # loading a locale would be a quarter of the cost of `cat`
    agnos_locale=${LC_ALL+=$LC_ALL} LC_ALL=C \
      "$agnos_cat" /proc/self/environ "$agnos_mark" - "$agnos_mark"
  else
    "$agnos_env" -0 && "$agnos_cat" "$agnos_mark" - "$agnos_mark"
  fi
}

agnos_receive() {
  IFS= TMOUT= read -r agnos_said && TMOUT= read -r agnos_line || return
  case $agnos_line in '!+' | '!'{*}) agnos_line=${agnos_line#?} agnos_code=2 ;; esac
  case $agnos_line in
    -) agnos_outcome=declined; return ;;
    +) agnos_line=; "$agnos_cat" "$agnos_slot/reply" || return ;;
    =) agnos_line= ;;
    {*}) ;;
    *) return ;;
  esac
  agnos_outcome=answered
}

agnos_use_free_slot() {
  for agnos_slot in "$agnos_server"/[0-9]*; do
    set -C
    true >"$agnos_slot/claim" || { set "$agnos_clobber"; continue; }
    set "$agnos_clobber"
    # Opening each FIFO for both ways first means that no open waits for a peer that is dead.
    # `exec` cannot open the FIFOs: dash exits on a failure, and after `command exec`
    # bash 3.2 never does.
    {
      exec 6<&- 7<&-
      agnos_send "$@" >&9 || exec 9>&-
      [ -z "$agnos_outcome" ] || agnos_receive <&8
      [ "$agnos_outcome" != declined ] || exec <&8
    } 6<>"$agnos_slot/out" 8<"$agnos_slot/out" 7<>"$agnos_slot/in" 9>>"$agnos_slot/in" && break
  done
}

# The runner gives these two variables back to hooks, and must not start with them itself.
agnos_report_lost() {
  [ -z "${PYTHONPATH+set}" ] || export HOOK_BRIDGE_PYTHONPATH="$PYTHONPATH"
  [ -z "${PYTHONHOME+set}" ] || export HOOK_BRIDGE_PYTHONHOME="$PYTHONHOME"
  unset PYTHONPATH PYTHONHOME
  exec "$agnos_runner" --lost "$@"
}

agnos_outcome= agnos_code=0 agnos_mark=${agnos_server%/*}/mark agnos_clobber=+C
case $- in *C*) agnos_clobber=-C ;; esac
trap '' PIPE
agnos_use_free_slot "$@" 2>/dev/null || :
case $agnos_outcome in
  answered)
    [ -z "$agnos_said" ] || printf %b "$agnos_said" >&2 || :
    [ -z "$agnos_line" ] || printf '%s\n' "$agnos_line"
    exit "$agnos_code" ;;
  lost)
    (agnos_report_lost "$@") </dev/null && exit 0
    [ $? != 2 ] || exit 2 # a deny, on a harness that needs this code
    agnos_refuse ;;
esac
trap - PIPE
