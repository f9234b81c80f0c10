"""How a client and a warm server talk, and the marks that they use.

A server's folder holds numbered slots, each a folder with two FIFOs, `in` and `out`. A client:

1. claims a slot, by being the one to create the slot's file `claim`;
2. writes its umask on a line, then its pid, its descriptor of `in`, its folder, the number of
   arguments and the arguments, each ended by a NUL;
3. reads the server's process group from `out`, and wakes that group in case it was stopped;
4. waits for a line, which says that a handler has the slot. Until then the client has read no
   payload, so the event can still go elsewhere;
5. writes its environment, `MARK`, the payload and `MARK` again. The client keeps `in` open, and
   the handler dies if `in` closes;
6. reads a line for standard error, escaped for `printf %b`, and then a line with the reply, or
   `SILENT`. `LONG` in that place says that the slot's file `reply` has it, until `in` closes:
   a shell is slow to hold a long text, and must not pass on one that could break off.
   `BLOCKING` before the reply or `LONG` says that the exit code is 2.
   `DECLINED` says that the payload follows, unjudged, for the client to take elsewhere. Anything
   else means that the event is lost.

Clients use a server only once its folder has the link `runner`. The server makes that link when it
has answered the test events of `trial`. Each server writes `client.sh` into its folder for
launchers to source, so this protocol is private to one version.

The Python client imports this module on every event, so the module must import nothing.
"""

MARK = b"\0\0hook-bridge\0\0"
"""A separator that neither JSON nor an environment can hold."""
SILENT = b"="
LONG = b"+"
DECLINED = b"-"
BLOCKING = b"!"

# What a handler may write to the server. The order for a keeper follows the second.
STALE = b"s"
ORDER = b"o"
