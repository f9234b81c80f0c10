"""What the live tests share: the model's calls, and the real command."""

from support import cli, declare

BARE = {"PATH": "/usr/bin:/bin"}


def shell(command):
    return {"kind": "shell", "command": command}


def native(name, /, **arguments):
    return {"kind": "native", "name": name, "input": arguments}


def ok(*arguments):
    done = cli(*arguments)
    assert done.returncode == 0, done.stdout + done.stderr


def install(hooks, *agents, **rest):
    declare(hooks, agents, **rest)
    ok("install")
