"""The `hook-bridge-runner` command, which reads a harness's payload and writes the reply.

A warm event needs almost none of the package, so each import stands where it is first needed.
"""

import os
import sys

from hook_bridge_runner import READ_LIMIT, collect_garbage_seldom


def main(*, warm: bool = True) -> None:
    argv = sys.argv[1:]
    if os.name == "nt":
        from hook_bridge_runner.system import windows_process

        windows_process.prepare(for_hooks=True)
    if not (is_managed := argv[:1] == ["--managed"]):
        _set_python_variables_aside()
    if argv[-2:-1] == ["--escaped"]:  # from an entry for a native script, on Windows
        from hook_bridge_runner.system import escaped_words

        argv[-2:] = escaped_words.unpack(argv[-1])
    if argv[:1] == ["--serve"]:
        from hook_bridge_runner.warm import server

        server.main(*argv[1:])
    if {"-h", "--help", "--version"} & set(argv[:1]) or os.isatty(0):
        from hook_bridge_runner.pipeline.arguments import print_help_and_exit

        print_help_and_exit(argv)

    payload = sys.stdin.buffer.read(READ_LIMIT) if sys.stdin else b""
    warm = warm and not is_managed and os.environ.get("HOOK_BRIDGE_WARM") != "0"
    is_lost = argv[:1] == ["--lost"]  # a launcher says that a server took the event and died
    if warm and not is_lost:
        from hook_bridge_runner.errors import Lost

        if sys.platform == "win32":
            from hook_bridge_runner.warm.windows import client
        else:
            from hook_bridge_runner.warm import client

        try:
            if answer := client.ask(argv, payload):
                stdout, stderr, code = answer
                _write(stdout, stderr)
                os._exit(code)  # taking the interpreter apart costs more than a warm event
        except Lost:
            is_lost = True

    collect_garbage_seldom()
    from hook_bridge_runner.execution.workers import Workers

    workers = Workers()
    if os.name == "nt" and not is_managed:  # a managed event cleans its environment first
        workers.start_ahead()
    from hook_bridge_runner.pipeline.after_reply import finish_event_in_background
    from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse, observed
    from hook_bridge_runner.pipeline.refuse import refuse_lost

    if is_managed:
        from hook_bridge_runner.pipeline import managed_event

        reply = managed_event.judge(argv, payload, workers)
    elif is_lost:
        reply = observed(refuse_lost(argv, payload), argv, payload)
    else:
        reply = judge_or_refuse(argv, payload, workers)
    _write(reply.stdout, reply.stderr)
    finish_event_in_background(reply, workers)
    if sys.platform == "win32" and warm:
        from hook_bridge_runner.warm.windows import client, seats

        seats.fill(client.install_name())
    os._exit(reply.code)


def _set_python_variables_aside() -> None:
    """Keep the caller's PYTHONPATH and PYTHONHOME for hooks, and out of our own imports.

    A launcher hides both from the interpreter by renaming them. With any other caller, Python has
    already put PYTHONPATH on `sys.path`.
    """
    if named := os.environ.get("PYTHONPATH"):
        _drop_from_path(named.split(os.pathsep))
    for name in ("PYTHONPATH", "PYTHONHOME"):
        if (value := os.environ.pop(f"HOOK_BRIDGE_{name}", None)) is not None:
            os.environ[name] = value


def _drop_from_path(entries: list[str]) -> None:
    """Take `entries` off `sys.path`, except Python's own folders, which are listed only once."""
    import site

    library = os.path.dirname(os.__file__)
    dropped = {os.path.abspath(each) for each in entries}
    dropped -= {
        library,
        os.path.join(library, "lib-dynload"),
        os.path.join(sys.base_prefix, "DLLs"),
    }
    sys.path[:] = [each for each in sys.path if each not in dropped]
    users = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    for folder in filter(os.path.isdir, [*users, *site.getsitepackages()]):
        site.addsitedir(folder)


def _write(stdout: bytes, stderr: bytes) -> None:
    for stream, data in ((sys.stderr, stderr), (sys.stdout, stdout)):
        stream.buffer.write(data)
        stream.flush()
