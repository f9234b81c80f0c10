"""Finds harm in what a call does to devices, to the system's own files, and to permissions."""

import re
from collections.abc import Iterator, Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.changes import Change
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.system import access_lists, rules
from hook_bridge_guards.targets import paths, places
from hook_bridge_guards.targets.names import looks_like_build_output

DISK = Regex(
    r"/dev/((s|h|v|xv)d[a-z$*?\[]|nvme|mmcblk|r?disk|md[\d/]|dm-|mapper/|nbd|mtd|zd\d|root$|k?mem$"
    r"|\$|(?!shm/|fd/|pts/|tcp/|udp/|mqueue/|serial/|bus/|input/|usb/)[\w-]+/[\w-]+$)"
    r"|//\./(?i:physicaldrive)"
)
# Even a line that is added to one of these files takes effect.
_FILES = [
    (rule, Regex(pattern))
    for rule, pattern in (
        (rules.DISKS, DISK.pattern),
        (rules.SHUTDOWN, r"/proc/sysrq-trigger|/sys/power/state"),
        (
            rules.ACCOUNTS,
            r"(/private)?/etc/(passwd|g?shadow|group|sudoers|doas\.conf|pam\.d|ssh/sshd_config)"
            r"|.*/\.ssh/authorized_keys2?$|(?i:.:/programdata/ssh/)",
        ),
        (rules.PROTECTIONS, r"/etc/(selinux/config|ld\.so\.preload)|/proc/sys/kernel/randomize_va"),
        (rules.ESSENTIALS, r"/etc/(fstab|crypttab)$|/boot/|/sys/firmware/efi"),
    )
]
_PRIVATE = Regex(
    r"/\.(ssh|gnupg|aws|kube|netrc|pgpass)(/|$)(?!.*(\.pub|config|known_hosts|authorized_keys)$)"
)
_OWN_FOLDER = Regex(r"/(usr/local|opt|srv|var/(www|log|run)|run|mnt|media|Applications)/[^*]")
_OPENS_TO_WRITING = Regex(r"[0-7]?[0-7]{2}[2367]|(.*,)?[ug]*[ao][ugoa]*[+=][rxX]*w.*")
_OPENS_TO_READING = Regex(r"[0-7]?[0-7]{2}[4-7]|(.*,)?([ug]*[ao][ugoa]*)?[+=]r.*")
_LOCKS_OUT = Regex(r"0{1,4}|0?[0-3][0-7]{2}|(a|u|ugo)?-r[wx]*|a=")
_CLOSES_FOLDERS = Regex(r"0?[46][0-7]{2}|(a|u|ugo)?-x")
_SETS_ID = Regex(r"[4-7][0-7]{3}|(.*,)?(a|ug?)?\+[rwx]*s.*")
_ONLY_TIGHTENS = Regex(r"0?[4-7]00|[go]+(-[rwx]+|=)|u=rw[xX]?,go=")


def findings(changes: Sequence[Change], project: str) -> Iterator[Finding]:
    for change in changes:
        path = change.path
        if change.action == "permissions" and change.command:
            if harm := _harm_of_permissions(change, change.command, project):
                yield rules.PERMISSIONS, f"This {harm} {places.shown(path, project)}."
        elif not places.is_within(path, project) or "/.ssh/" in path:
            for rule, pattern in _FILES:
                if (
                    pattern.match(path)
                    and change.action != "create"
                    and not places.is_temporary(path)
                ):
                    yield rule, f"This changes {places.shown(path)}."


def _harm_of_permissions(change: Change, command: Command, project: str) -> str | None:
    path = change.path
    is_mode = command.runs("chmod")
    mode = next((each for each in command.args if not re.match(r"-[-A-Zfvch]", each)), "")[:40]
    mode = mode if is_mode else access_lists.mode_of(command)
    is_broad = change.is_recursive or "/**/" in path
    is_ours = places.is_within(path, project) and project not in ("/", paths.home())
    is_whole = places.without_stars(path) == project or path.endswith("/.git")
    if _SETS_ID.fullmatch(mode) and not places.is_within(path, project):
        return "lets everyone run with the owner's rights:"
    if is_ours and not change.is_remote:
        if is_broad and is_whole and _LOCKS_OUT.fullmatch(mode):
            return "locks the owner out of"
        if is_whole and command.has_flag("-R", "--recursive") and _CLOSES_FOLDERS.fullmatch(mode):
            return "makes it impossible to enter the folders of"
        is_scratch = looks_like_build_output(path[len(project) :])
        if is_broad and not is_scratch and _OPENS_TO_WRITING.fullmatch(mode):
            return "lets everyone write to all of"
        return None
    if places.is_temporary(path) or places.is_cache(path) or path.startswith("/$"):
        return None
    if _OPENS_TO_WRITING.fullmatch(mode) and not re.match(r"/dev/tty|/(var/)?tmp$", path):
        return "lets everyone write to"
    if _LOCKS_OUT.fullmatch(mode):
        return "locks the owner out of"
    if _PRIVATE.search(path):
        is_for_root = not is_mode and any(each.startswith("root") for each in command.operands[:1])
        return "exposes or locks" if _OPENS_TO_READING.fullmatch(mode) or is_for_root else None
    if _is_a_whole_tree(path, project):
        is_harmless = not is_broad and not places.is_system(path) and _ONLY_TIGHTENS.fullmatch(mode)
        return None if is_harmless else "changes the permissions of"
    if places.is_system(path) and not _OWN_FOLDER.match(path) and not path.startswith("/dev/tty"):
        is_routine = mode in ("+x", "a+r", "go+r") or _ONLY_TIGHTENS.fullmatch(mode)
        is_added_file = re.match(r"/(etc/(apt|systemd|nginx)|usr/share/keyrings)/.+\.\w+$", path)
        if is_broad or not (is_routine or is_added_file):
            return "changes the permissions of the system's"
    return None


def _is_a_whole_tree(path: str, project: str) -> bool:
    """Whether the path is the root, a home or one of its main folders, or holds the project."""
    tree = places.without_stars(path.partition("/**/")[0] or "/")
    is_main = re.fullmatch(r"[A-Z]:/|([A-Z]:)?/(home|Users)/[^/]+(/[A-Z]\w+|/\.\*)?", tree)
    return bool(is_main) or places.is_within(paths.home(), tree) or places.is_within(project, tree)
