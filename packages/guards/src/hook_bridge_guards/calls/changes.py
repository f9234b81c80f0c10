"""What a call does to files, by whatever tool, for the guards that protect some of them."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from hook_bridge import Command, FileWriteTool, ShellTool, Tool
from hook_bridge_guards.calls import code_changes, listings
from hook_bridge_guards.calls.code import CODE_FLAGS, inline_text
from hook_bridge_guards.calls.commands import Run, runs_of, shell_tools
from hook_bridge_guards.calls.containers import without_sealed_containers
from hook_bridge_guards.calls.inputs import CATS, ECHOES
from hook_bridge_guards.calls.windows import is_cmdlet
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import disk, paths, places
from hook_bridge_guards.targets.names import word_set

Action = Literal["delete", "move", "write", "edit", "append", "create", "permissions"]

_MAX_LOOK_BACK = 12
_SOME = "${_}"
_LONE_EXPANSION = Regex(r"\$\w+|\$\{[^}]*\}|\$\([^)]*\)")
_MOVING_TOOL = Regex(r"(?i)move|rename")
_FOLDER_MAKING_TOOL = Regex(r"(?i)mkdir|(create|make)\W?_?(dir|folder)")
_ONLY_CREATE = word_set(
    "mkdir touch mkfifo mktemp mkdirp rmdir virtualenv venv flock md mklink unblock-file"
    " [io.directory]::createdirectory"
)
_SET_PERMISSIONS = word_set(
    "chmod chown chgrp chattr chflags setfacl xattr icacls cacls takeown attrib set-acl"
    " set-itemproperty"
)
_APPEND = word_set("add-content [io.file]::appendalltext [io.file]::appendalllines")
MOVERS = word_set("mv move ren move-item rename-item [io.file]::move [io.directory]::move")
# The programs that take all in a folder only with one of these flags.
_TAKE_A_FLAG = _SET_PERMISSIONS | word_set("rm unlink shred del [io.file]::delete")
_METHODS_OF_A_FILE = word_set(".delete .moveto .copyto")
_RECURSIVE = ("-r", "-R", "--recursive", "/s", "/t", "/r")
_COPY = frozenset({"cp", "mv", "install", "ln", "rsync", "scp", "ditto"})


class Change(NamedTuple):
    """One change to a file, or to all that a glob matches."""

    path: str
    """Absolute, with globs and unknown variables as written. `**` stands for any folders."""
    action: Action
    """`write` replaces what may be there, and `create` does not. `move` takes the file away."""
    command: Command | None = None
    is_remote: bool = False
    text: str | None = None
    """What is written, where the call spells that out."""
    is_recursive: bool = True
    """Whether a folder at the path goes with all that it holds. In doubt, it does."""
    follows_a_link: bool = True
    """Whether a symlink at the path leads the change to its target, and is not itself changed."""

    def real_paths(self, path: str) -> list[str]:
        """Where the change lands, past symlinks. `path` is its own, with variables filled in."""
        folder, name = paths.parent(path), paths.name_of(path)
        if self.follows_a_link or not name:
            return disk.leads_to(path)
        return [posixpath.join(each, name) for each in disk.leads_to(folder)]


_last: tuple[Tool, list[Change]] | None = None


def changes_of(tool: Tool) -> Sequence[Change]:
    """Every change that the call would make, here and elsewhere."""
    global _last  # several guards ask about the same call
    if _last is None or _last[0] is not tool:
        _last = tool, list(_changes(tool))
    return _last[1]


def _changes(tool: Tool) -> Iterator[Change]:
    if tool.kind == "file_write":
        yield from _of_file_tool(tool)
    elif tool.kind == "mcp" or tool.kind == "other":
        yield from _of_named_tool(tool, tool.tool if tool.kind == "mcp" else tool.name)
    for shell in shell_tools(tool):
        if not shell.is_read_only:
            yield from _of_shell(shell)


def _of_named_tool(tool: Tool, name: str) -> Iterator[Change]:
    deleted, written = tool.deletes, tool.writes
    removal: Action = "move" if written and _MOVING_TOOL.search(name) else "delete"
    yield from (Change(each, removal, follows_a_link=False) for each in deleted)
    action: Action = "create" if _FOLDER_MAKING_TOOL.search(name) else "write"
    yield from (Change(each, action) for each in sorted({*written} - {*deleted}))


def _of_file_tool(tool: FileWriteTool) -> Iterator[Change]:
    for change in tool.changes:
        if change.move_to:
            yield Change(change.path, "move", follows_a_link=False)
            yield Change(change.move_to, "write")
        else:
            follows = change.action != "delete"
            added = "\n".join(each.new for each in change.edits) or None
            text = added if change.content is None else change.content
            yield Change(change.path, change.action, text=text, follows_a_link=follows)


def _of_shell(shell: ShellTool) -> Iterator[Change]:
    owned = {each for command in shell.commands for each in command.redirections}
    for each in shell.redirections:
        if each.writes and each.path and each not in owned:
            yield Change(each.path, "append" if ">>" in each.operator else "write", text="")
    for command in (each for each in shell.commands if each.is_dry_run):
        yield from _of_redirections(Run(command, False))
    runs = without_sealed_containers(runs_of(shell))
    for at, run in enumerate(runs):
        yield from _of_redirections(run)
        command = run.command
        if command.work == "shell_read":
            continue
        if code := inline_text(command):
            more = code_changes.more_deletes(command, code)
            yield from (Change(each, "delete", *run) for each in more)
        if command.program == "new-item" and at and _tests_for(runs[at - 1].command, command):
            yield from (each._replace(action="create") for each in _of_arguments(run))
        elif _takes_items(command) and (command.piped_from or not command.is_literal):
            before = [each.command for each in runs[max(at - _MAX_LOOK_BACK, 0) : at]]
            yield from _of_listed_items(run, before)
        elif command.is_literal and not command.has_flag("-delete"):
            yield from _of_arguments(run)
        else:
            before = [each.command for each in runs[max(at - _MAX_LOOK_BACK, 0) : at]]
            yield from _of_listed_files(run, before)


def _takes_items(command: Command) -> bool:
    """Whether it is a cmdlet, or a method such as `.delete`."""
    return is_cmdlet(command) or command.program in _METHODS_OF_A_FILE


def _of_redirections(run: Run) -> Iterator[Change]:
    for each in run.command.redirections:
        if each.writes and each.path:
            action: Action = "append" if ">>" in each.operator else "write"
            yield Change(each.path, action, *run, text=_printed(run.command))


def _printed(command: Command) -> str | None:
    if command.program in (*ECHOES, ":", "true"):
        return " ".join(command.operands)
    if command.program in CATS and "".join(command.operands).lower() in ("/dev/null", "nul"):
        return ""
    return command.stdin if command.program in ("cat", "tee") else None


def _of_arguments(run: Run) -> Iterator[Change]:
    command, program = run.command, run.command.program
    if not command.writes and not command.deletes:
        return
    is_recursive = program not in _TAKE_A_FLAG or command.has_flag(*_RECURSIVE)
    if program == "remove-item":  # without the flag, it refuses a folder that holds anything
        is_recursive = command.has_flag("-Recurse") or command.piped_from is not None
    entered = {
        each.rstrip("/.").rpartition("/")[2]
        for each in command.operands
        if each.endswith(("/", "/."))
    }
    moves = program in MOVERS or command.runs("mv") or command.runs("git", "mv")
    is_only_if_empty = program == "rmdir" or (program == "rd" and not command.has_flag("/s"))
    removal: Action = "create" if is_only_if_empty else "move" if moves else "delete"
    for path in command.deletes:
        follows = paths.name_of(path) in entered
        yield Change(_with_a_name(path), removal, *run, None, is_recursive, follows)
    others = {*command.deletes, *(each.path for each in command.redirections if each.writes)}
    action, text = _action_of(command), _written(command)
    for path in (each for each in command.writes if each not in others):
        yield Change(
            _with_a_name(path), action, *run, text, is_recursive, program not in ("ln", "mv")
        )


def _with_a_name(path: str) -> str:
    return f"{path}/*" if path.endswith("/**") else path


def _written(command: Command) -> str | None:
    if command.program in ("set-content", "add-content", "out-file", "new-item"):
        given = command.flag_values("-Value", "-InputObject")
        is_empty = command.program == "new-item" and not command.piped_from
        return "\n".join(given).replace("$null", "") if given or is_empty else command.stdin
    is_emptied = command.program in ("truncate", "clear-content") or (
        command.program in _COPY
        and any(
            each in ("/dev/null", "/bin/true", "/usr/bin/true") for each in command.operands[:1]
        )
    )
    return "" if is_emptied else command.stdin if command.program == "tee" else None


def _action_of(command: Command) -> Action:
    program = command.program if is_cmdlet(command) else "".join(command.names[-1:])
    if program in _SET_PERMISSIONS:
        return "permissions"
    if program in _APPEND or command.has_flag("-Append"):
        return "append"
    if program == "tee" and command.has_flag("-a", "--append"):
        return "append"
    keeps_what_is_there = (
        (program == "ln" and not command.has_flag("-f", "--force"))
        or (program in ("cp", "mv") and command.has_flag("-n", "--no-clobber"))
        or (program == "ssh-keygen" and not command.piped_from and command.stdin is None)
        or (program == "new-item" and not _replaces_a_file(command))
        or (program == "out-file" and command.has_flag("-NoClobber"))
        or (program == "install" and command.has_flag("-d"))
        or (program == "git" and command.operands[:1] in (("clone",), ("init",), ("worktree",)))
    )
    if program in _ONLY_CREATE or keeps_what_is_there:
        return "create"
    if program in CODE_FLAGS and command.has_flag("-i"):
        return "edit"
    if code := inline_text(command):
        return code_changes.kind_of_write(code)
    return "edit" if program in ("sed", "awk", "yq", "sd", "patch") else "write"


def _tests_for(before: Command, command: Command) -> bool:
    """As in `if (!(Test-Path $PROFILE)) { New-Item $PROFILE -Force }`."""
    is_empty = not command.has_flag("-Value") and command.piped_from is None
    return is_empty and before.program == "test-path" and before.paths == command.paths


def _replaces_a_file(new_item: Command) -> bool:
    kind = "".join(new_item.flag_values("-ItemType")).lower()
    is_a_folder = kind.startswith("d") or (new_item.written_name or "").lower() in ("mkdir", "md")
    return new_item.has_flag("-Force") and not is_a_folder


def _of_listed_items(run: Run, before: list[Command]) -> Iterator[Change]:
    """The SDK gives all that `Get-ChildItem` lists, whatever `Where-Object` then picks."""
    names = listings.names_picked([*before, run.command])
    if run.command.program == "rename-item" and names is None:  # each stays in its folder
        names = []
    if run.command.program == "remove-item":  # the SDK gives no path for a lone variable
        lone = filter(_LONE_EXPANSION.fullmatch, run.command.operands * (not run.command.deletes))
        yield from (Change(f"/{each}", "delete", *run, follows_a_link=False) for each in lone)
    for change in _of_arguments(run):
        is_listed = change.path.endswith("*") and not any("*" in each for each in run.command.args)
        if is_listed and names is not None:
            folder = change.path.rpartition("/")[0]
            yield from (change._replace(path=f"{folder}/{each}") for each in names or [_SOME])
        else:
            yield change


def _of_listed_files(run: Run, before: list[Command]) -> Iterator[Change]:
    command = run.command
    if command.has_flag("-delete") and command.has_flag("-empty"):
        return  # nothing is lost with those
    again = listings.spelt_out(command, before)
    is_listed = listings.is_fed(command, before)
    is_narrowed = is_listed and (
        listings.picks_only_some([*before, command]) or listings.renames(command)
    )
    spelt = listings.also_removed(command) if is_narrowed else ()
    for change in _of_arguments(Run(again or command, run.is_remote)):
        path = change.path
        if is_narrowed and path not in spelt and (places.is_exact(path) or path.endswith("/*")):
            path = f"{places.without_stars(path).rstrip('/')}/**/{_SOME}"
        yield change._replace(path=path, is_recursive=change.is_recursive or is_listed)
    if command.program == "rm" and again is None:  # the SDK gives no path for a lone expansion
        lone = filter(_LONE_EXPANSION.fullmatch, command.operands)
        yield from (Change(f"/{each}", "delete", *run, follows_a_link=False) for each in lone)
