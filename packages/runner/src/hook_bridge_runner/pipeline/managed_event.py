"""Answers a call of the administrator's entry, which never goes to a user's warm server."""

import os
import re

from hook_bridge_runner.errors import Refusal
from hook_bridge_runner.execution.workers import Workers
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.pipeline.arguments import salvage
from hook_bridge_runner.pipeline.fail_closed import judge_or_refuse
from hook_bridge_runner.pipeline.invocation import Invocation
from hook_bridge_runner.pipeline.refuse import refuse
from hook_bridge_runner.pipeline.reply import Reply, make_reply
from hook_bridge_runner.system import folders, ownership

_SYSTEM_PATH = ("/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin")
_LOADS_CODE = re.compile(
    r"(_*PY|LD_|DYLD_|NODE_|BUN_|DENO_|BASH|PERL|RUBY|GEM_|BUNDLE_|LUA_|GIT_|UV_|OPENSSL_).*"
    r"|ENV|SHELLOPTS|PS4|CDPATH|ZDOTDIR|GCONV_PATH|CLASSPATH|VIRTUAL_ENV|\w*JAVA\w*_OPTIONS"
)


def judge(argv: list[str], payload: bytes, workers: Workers) -> Reply:
    _clean_environment()
    invocation = Invocation(["--root", folders.MANAGED, *argv])
    with folders.cache_for(folders.MANAGED):
        try:
            _ = invocation.managed
        except Refusal as refusal:
            return _refuse(argv, payload, refusal)
        except Exception as error:
            cause = f"the managed runner failed ({type(error).__name__}: {error!s:.300})"
            return _refuse(argv, payload, Refusal(cause, "An administrator must reinstall it."))
        return judge_or_refuse(invocation, payload, workers)


def _clean_environment() -> None:
    """Drop the variables by which a user has a hook, or a program that it starts, load code."""
    for name in list(filter(_LOADS_CODE.fullmatch, os.environ)):
        del os.environ[name]
    safe = (each for each in _SYSTEM_PATH if not ownership.weakness(each))
    os.environ.update(PATH=os.pathsep.join(safe), PYTHONNOUSERSITE="1", PYTHONDONTWRITEBYTECODE="1")


def _refuse(argv: list[str], payload: bytes, refusal: Refusal) -> Reply:
    """Deny every gate but a prompt. With no `--root` in `argv`, no saved version is consulted."""
    adapter = ADAPTERS.get(salvage(argv, "--harness") or "")
    event = adapter.events.get(salvage(argv, "--event") or "") if adapter else None
    if adapter and event and event.event == "prompt.submit":
        message = f"hook-bridge: {refusal} Until then, tool calls are denied."
        return make_reply(adapter.encode_reply(event, {}, [], message), message)
    return refuse(argv, payload, str(refusal))
