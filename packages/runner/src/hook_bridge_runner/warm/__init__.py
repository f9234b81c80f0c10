"""The warm runner: a server that has imported everything, and forks a handler for each event.

A server's folder holds numbered slots, each a folder with two FIFOs, `in` and `out`. A client:

1. claims a slot, by being the one to create the file `claim` in it;
2. writes its umask on a line, then its pid, its descriptor of `in`, its folder, the number of
   arguments and the arguments, each ended by a NUL;
3. reads the server's process group from `out`, and wakes that group in case it was stopped;
4. waits for a line, which says that a handler has the slot. Until then it has read no payload,
   so it can still go elsewhere;
5. writes its environment, `MARK`, the payload and `MARK` again. It keeps `in` open,
   and the handler dies if it closes;
6. reads a line for standard error, escaped for `printf %b`, and then a line with the reply, or
   `SILENT`. `LONG` there says that the reply's line follows, and then a full stop. `DECLINED` says
   that the payload follows, unjudged, for the client to take elsewhere. All else is a lost event.

Clients use a server only once its folder has the link `runner`, which it makes when it has answered
the test events of `trial`. Each server writes `client.sh` into its folder for launchers to source,
so this protocol is private to one version.

Every event imports this package: keep it free of imports.
"""

MARK = b"\0\0hook-bridge\0\0"
"""Neither JSON nor an environment can hold it."""
SILENT = b"="
LONG = b"+"
DECLINED = b"-"
