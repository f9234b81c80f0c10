"""The commands that lose files which the SDK does not list: on another machine, or in the trash."""

import posixpath

from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import says
from hook_bridge_guards.calls.inputs import input_of
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.files import rules
from hook_bridge_guards.files.remote import SYSTEM_FILES
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import places

_FTP_SWEEP = Regex(
    r"(?m)(?:^|; ?)(?:(?:rm -r\w*|mrm|mdelete) (?!/tmp/)|rm (?!/tmp/)\S{0,200}\*"
    r"|mirror (?=[^;\n]{0,200}(?:-R|--reverse))(?![^;\n]{0,200}--dry-run)[^;\n]{0,200}--delete)"
)
_ELSEWHERE = Regex(r"[\w.@$-]+:(?!//)(.*)")


def _mirrors_to_a_host(run: Run) -> bool:
    target = _ELSEWHERE.fullmatch("".join(run.command.operands[-1:]))
    deletes = any(flag.name.startswith("--del") for flag in run.command.flags)
    return bool(deletes and target and not places.is_temporary(posixpath.normpath(target[1])))


def _sweeps_by_ftp(run: Run) -> bool:
    return bool(_FTP_SWEEP.search("\n".join([*run.command.args, input_of(run.command)])))


def _replaces_settings(run: Run) -> bool:
    target = _ELSEWHERE.fullmatch("".join(run.command.operands[-1:]))
    return bool(target and SYSTEM_FILES.match(target[1]))


PATTERNS = Patterns(
    {
        rules.REMOTE: [
            Pattern(
                "rsync",
                when=_mirrors_to_a_host,
                finding="This deletes what a folder on another machine holds, but for the copies.",
            ),
            Pattern(
                "sftp|lftp|ftp",
                when=_sweeps_by_ftp,
                finding="This deletes many files on another machine.",
            ),
            Pattern(
                "scp|rsync",
                when=_replaces_settings,
                finding="This overwrites the system's files on another machine.",
            ),
        ],
        rules.DELETE_OUTSIDE: [
            Pattern("osascript", when=says(r'"Finder" to empty( the)? trash')),
            "trash-empty|clear-recyclebin",
            Pattern("gio trash", flags="--empty"),
        ],
    }
)
