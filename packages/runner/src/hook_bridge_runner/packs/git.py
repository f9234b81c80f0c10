"""Runs git in a scratch repository, with the user's credentials and nothing of the project's."""

import os
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

from hook_bridge_runner.packs import urls
from hook_bridge_runner.packs.errors import PackError
from hook_bridge_runner.system import process_tree

# The variables that say how to reach a server. Git's others may point into the caller's repository.
_KEPT = (
    *("GIT_CONFIG_", "GIT_SSH", "GIT_SSL_", "GIT_PROXY_", "GIT_HTTP_", "GIT_ASKPASS"),
    *("GIT_TERMINAL_PROMPT", "GIT_ALLOW_PROTOCOL", "GIT_EXEC_PATH"),
)
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",  # which also hides core.askPass and SSH_ASKPASS from git
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "core.longpaths=true",
    "gc.auto=0",
    "maintenance.auto=false",
    "protocol.ext.allow=never",
    "log.showSignature=false",
)
_CHECK_ACCESS = (
    "Check that git can reach it with your credentials, then run `hook-bridge install{user}`."
)


class GitFailed(PackError):
    """Git ran, and ended with an error."""


class Patience(NamedTuple):
    """How long git may take, and whether a person is there to answer it."""

    deadline: float
    """On the monotonic clock."""
    may_prompt: bool = False

    def seconds_left(self) -> float:
        if (left := self.deadline - time.monotonic()) <= 0:
            raise too_slow()
        return left


def too_slow() -> PackError:
    return PackError("cannot be fetched: git did not finish in time", _CHECK_ACCESS)


class Scratch:
    """A bare repository. It has no work tree, so no filter or line-end setting ever applies."""

    def __init__(self, folder: str, patience: Patience, commit: str = "") -> None:
        """`commit` is one that the repository must be able to hold, whichever hash that uses."""
        self._folder, self._patience = folder, patience
        self._variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_") or name.startswith(_KEPT)
        } | ({} if patience.may_prompt else _NO_PROMPTS)
        self._variables["GIT_DEFAULT_HASH"] = "sha256" if len(commit) == 64 else "sha1"
        os.mkdir(folder)
        self.run("init", "--quiet", "--bare", "--template=")

    def run(self, *arguments: str, data: bytes = b"") -> bytes:
        """Git's output. Raises PackError."""
        seconds = self._patience.seconds_left()
        settings = [word for each in _SETTINGS for word in ("-c", each)]
        try:
            process = process_tree.start(
                ["git", f"--git-dir={self._folder}", *settings, *arguments],
                seconds,
                has_terminal=self._patience.may_prompt,  # on which ssh could ask
                cwd=self._folder,
                env=self._variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            remedy = "Install git, then run `hook-bridge install{user}`."
            raise PackError(f"cannot be fetched: git does not start ({error})", remedy) from None
        with process:
            try:
                output, said = process.communicate(data, seconds)
            except BaseException as error:
                process_tree.kill(process)
                if isinstance(error, subprocess.TimeoutExpired):
                    raise too_slow() from None
                raise
        if process.returncode:
            words = " ".join(urls.scrub(said.decode(errors="replace")[:2000]).split())
            raise GitFailed(f"cannot be fetched: git says {words[:300]!r}", _CHECK_ACCESS)
        return output

    def lines(self, *arguments: str) -> list[str]:
        return self.run(*arguments).decode(errors="replace").split("\n")[:-1]

    def fetch(self, url: str, *wanted: str, is_shallow: bool = False) -> None:
        options = ["--quiet", "--no-tags", "--no-recurse-submodules", *["--depth=1"] * is_shallow]
        self.run("fetch", *options, "--", url, *wanted)

    def fetch_everything(self, url: str) -> None:
        self.fetch(url, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")

    def commit_of(self, digits: str) -> str | None:
        """The full id of the commit here whose id starts with `digits`."""
        with suppress(GitFailed):
            [found] = self.lines("rev-parse", "--verify", "--quiet", f"{digits}^{{commit}}")
            return found if found.startswith(digits) else None
        return None
