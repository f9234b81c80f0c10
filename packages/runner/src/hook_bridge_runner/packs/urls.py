"""Reads a pack's URL as git would: `scheme://host/path`, `user@host:path`, or a local path."""

import os
import posixpath
import re

from hook_bridge_runner.packs.errors import PackError

_SCHEMES = ("https", "http", "ssh", "git", "file")
_HOST = r"(?:\w[\w.-]*+|\[[\w:.%]++\])"
# Git for Windows takes `C:` for a drive, and any other git for a host.
_DRIVE = r"[a-zA-Z]:[\\/]" if os.name == "nt" else "(?!)"
_REMOTE = re.compile(
    rf"(?!{_DRIVE})(?P<scheme>[a-zA-Z][\w+.-]*+)://(?:(?P<user>[^/]*)@)?(?P<host>{_HOST}?)(?::\d*+)?(?=/|\Z)"
    rf"|(?!{_DRIVE})(?:\w[\w.+-]*+@)?(?P<short_host>{_HOST}):(?!:|//)"
)
_USER = re.compile(r"(?<=://)[^/\s]*@")
_REVISION = re.compile(r"(?![-+/])(?!.*(?:\.\.|@\{))[^\s~^:?*\[\\]++")
_LONGEST = 2000


def check(url: str) -> None:
    """Refuse what git would take for an option or a program. The error never quotes the URL."""
    if not 0 < len(url) <= _LONGEST or not url.isprintable() or url.startswith("-"):
        raise PackError("has a URL that is blank, too long, unprintable or starts with `-`")
    remote = _REMOTE.match(url)
    if remote is None and (":" not in url.partition("/")[0] or re.match(_DRIVE, url)):
        return
    if remote is None or remote["scheme"] not in (None, *_SCHEMES):
        forms = ", ".join(f"{each}://" for each in _SCHEMES)
        raise PackError(f"has a URL in none of the forms {forms}, user@host:path or a path")
    if (remote["user"] or "").startswith("-") or url.startswith("-", remote.end()):
        raise PackError("has a URL with a part that starts with `-`")
    if _is_web(url) and ("?" in url or "#" in url):
        raise PackError("has a URL with `?` or `#`, which may hold a credential")


def check_revision(rev: str) -> None:
    if len(rev) > _LONGEST or not rev.isprintable() or not _REVISION.fullmatch(rev):
        raise PackError("has a revision that is not the name of a branch, a tag or a commit")


def split_revision(text: str, folder: str) -> tuple[str, str | None]:
    """The parts of `URL@REV`. An `@` before the host, or at the start of a name, is the URL's.

    So is one in the name of a local repository, whose path counts from `folder`.
    """
    remote = _REMOTE.match(text)
    at = text.rfind("@", remote.end() if remote else 0)
    if at < 1 or text[at - 1] in "/:" or (not remote and os.path.isdir(for_git(text, folder))):
        return text, None
    return text[:at], text[at + 1 :]


def is_local(url: str) -> bool:
    return _REMOTE.match(url) is None


def without_credential(url: str) -> str:
    """On the web a user's name can be a token, so it goes too. ssh needs the name."""
    remote = _REMOTE.match(url)
    if not remote or remote["user"] is None:
        return url
    name = "" if _is_web(url) else remote["user"].partition(":")[0]
    return url[: remote.start("user")] + (name and f"{name}@") + url[remote.end("user") + 1 :]


def scrub(message: str) -> str:
    """A message of git's, without the credentials in its URLs."""
    return _USER.sub("", message)


def join(base: str, url: str) -> str:
    """`url` as the pack at `base` means it. As for a submodule, `../other` is beside that pack."""
    if not is_local(url) or url.startswith(("/", "~")) or os.path.isabs(url):
        return url
    base = base.replace(os.sep, "/")
    start = remote.end() if (remote := _REMOTE.match(base)) else 0
    return base[:start] + posixpath.normpath(posixpath.join(base[start:], url))


def for_git(url: str, root: str) -> str:
    """`url` as the registry in the folder `root` means it, from any current folder."""
    return os.path.normpath(os.path.join(root, os.path.expanduser(url))) if is_local(url) else url


def identity(url: str) -> str:
    """A text that is equal for one repository, over https or ssh, and with or without `.git`."""
    host, path = "", url
    if remote := _REMOTE.match(url):
        host, path = remote["host"] or remote["short_host"] or "", url[remote.end() :]
    path = posixpath.normpath(path.replace(os.sep, "/")).removesuffix(".git").rstrip("/")
    return f"{host.lower()}:{path.lstrip('/')}" if host else path


def _is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))
