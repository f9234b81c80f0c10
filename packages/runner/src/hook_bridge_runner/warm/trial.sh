# Stands in for a launcher while a new server is tried, and prints an event that comes back unjudged.

agnos_runner=false
agnos_refuse() {
  echo 'the event was lost' >&2
  exit 1
}

agnos_ask() {
  for agnos_server in "$agnos_server"; do
    command . "$agnos_server/client.sh"
  done
}

agnos_ask "$@"
"$agnos_cat"
