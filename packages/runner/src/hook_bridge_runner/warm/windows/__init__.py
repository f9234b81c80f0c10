"""Windows has no `fork`, so runners are started ahead. Each answers one event, and exits.

An install has two seats in the user's state folder. The runner that holds a seat's lock judges a
sample, opens a named pipe, and writes the seat's ticket: the pipe's name and two secrets. A client:

1. reads a ticket, and connects. A pipe takes one client, so the next tries the other seat;
2. sends the first secret and reads the second, since any user can list pipes and open one;
3. sends its arguments, folder, environment and payload, and keeps the pipe open. The runner and
   its hooks die if the pipe closes;
4. reads standard output, standard error and the exit code, or None if the runner declines. Anything
   else means that the event is lost.

After its reply a runner fills the empty seats, as a cold event does. A client that connects and
says nothing stops it.
"""
