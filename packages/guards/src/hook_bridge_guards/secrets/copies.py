"""The commands that upload, archive or copy files."""

import os
import posixpath
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from itertools import pairwise, takewhile

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.inputs import values_after
from hook_bridge_guards.calls.requests import WEB_CMDLETS
from hook_bridge_guards.calls.windows import is_cmdlet, text_of
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import flow, walks
from hook_bridge_guards.secrets.files import SecretFiles, shown_name
from hook_bridge_guards.secrets.rules import SEND
from hook_bridge_guards.targets import disk, paths
from hook_bridge_guards.targets.names import word_set
from hook_bridge_guards.targets.places import path_of

_COPIERS = word_set(
    "cp gcp mv install ditto ln rsync scp sftp rclone pscp copy move xcopy robocopy copy-item"
    " move-item [io.file]::copy"
)
_ARCHIVERS = word_set("tar gtar bsdtar zip 7z 7za 7zz rar jar cpio pax compress-archive")
_DUMPERS = word_set("reg procdump procdump64 rundll32")
_PASSWORDS_OF_WINDOWS = r"^(save|export) hk(lm|ey_local_machine)\\(sam|security) |\blsass\b"
# These take the files to upload among their arguments.
_UPLOADS = {
    "aws": r"\bs3 (?:cp|mv|sync) (?:-\S+ )*+(?!s3:)|s3api put-object",
    "gsutil": r"\b(?:cp|mv|rsync) (?:-\S+ )*+(?!gs:)",
    "gcloud": r"storage (?:cp|mv|rsync) (?:-\S+ )*+(?!gs:)|compute scp",
    "az": r"storage .*upload",
    "azcopy": r"(?:copy|sync) (?!http)",
    "s3cmd": r"\b(?:put|sync) (?!s3:)",
    "b2": r"upload",
    "wrangler": r"r2 object put",
    "hf": r"upload",
    "huggingface-cli": r"upload",
}
PROGRAMS = _COPIERS | _ARCHIVERS | _UPLOADS.keys() | flow.SENDERS | _DUMPERS | {"gh", "glab"}

_ELSEWHERE = Regex(r"(?![A-Za-z]:[\\/]|\$\{?env:)[^/:]+:")  # a host, and not a drive
_SERVED = Regex(
    r"/(?:public|static|www|html|htdocs|public_html|docs|Dropbox|Public|Shared"
    r"|wwwroot|OneDrive)/|^//"
)
_NOT_SENT = word_set(
    "-o --output -O --output-document -c --cookie-jar -i --identity --ssh-key-file --private-key "
    "--certificate --cert-key --cert-file --key-file --ssl-key --exclude -x --proxy-key"
)
_TEXT_FLAGS = word_set("-s -t --title -b --body --search -S --label -d --desc --key")
_FILE_IN_A_FORM = r"""(?i)\b(?:get-item|gi) (?:-\w*path )?['"]?([^\s'";)}]+)"""
_BODY_FLAG = Regex(r"-[a-zA-Z]*[dF]\Z|--(?:data|form|json)")


def findings(run: Run, files: SecretFiles, its_flow: flow.Flow) -> Iterator[Finding]:
    command = run.command
    program = command.program or ""
    if program in _ARCHIVERS:
        if path := _secret_among(_archived(command), run, files):
            yield SEND, f"This puts the secrets of {shown_name(path)} in an archive."
    elif program in _DUMPERS:
        if re.search(_PASSWORDS_OF_WINDOWS, text_of(command)):
            yield SEND, "This copies the hashes of the machine's passwords to a file."
    elif program in _COPIERS:
        yield from _copies(run, files, its_flow)
    elif _is_upload(command) and (path := _secret_among(_uploaded(command), run, files)):
        yield SEND, f"This uploads the secrets of {shown_name(path)}."


def _is_upload(command: Command) -> bool:
    form = _UPLOADS.get(command.program or "")
    return flow.is_sender(command) or bool(form and re.search(form, " ".join(command.args)))


def _copies(run: Run, files: SecretFiles, its_flow: flow.Flow) -> Iterator[Finding]:
    command = run.command
    others = _values_after(command, _NOT_SENT)
    words = [each for each in command.operands if each not in others]
    words = words[command.program == "rclone" :] + command.flag_values("-t", "--target-directory")
    if is_cmdlet(command):
        words = [*command.flag_values("-Path", "-LiteralPath")] or list(command.reads)
        words += command.flag_values("-Destination")[-1:] or ["."]
    elif command.program == "robocopy" and len(words) > 2:  # a folder, a target, and then names
        words = [*(f"{words[0]}/{each}" for each in words[2:]), words[1]]
    if len(words) < 2:
        return
    *sources, target = words
    is_network = command.program in ("rsync", "scp", "sftp", "rclone", "pscp")
    if (is_network and _ELSEWHERE.match(target)) or command.has_flag("-ToSession"):
        if path := _secret_among([path_of(each, command) for each in sources], run, files):
            yield SEND, f"This uploads the secrets of {shown_name(path)}."
        return
    target_path = path_of(target, command)
    for word in sources:
        is_remote = run.is_remote or bool(is_network and _ELSEWHERE.match(word))
        source = path_of(_ELSEWHERE.sub("", word, 1) if is_remote else word, command)
        if files.is_secret_folder(source):
            is_kept = target_path.startswith(source) or files.is_secret_folder(target_path)
            is_kept = is_kept or source.startswith(files.project)
        elif files.is_secret(source, is_remote=is_remote):
            is_kept = _stays_guarded(source, target, target_path, files, its_flow)
        else:
            continue
        if not is_kept:
            yield SEND, f"This copies the secrets of {shown_name(source)} out of their place."


def _stays_guarded(
    source: str, target: str, path: str, files: SecretFiles, its_flow: flow.Flow
) -> bool:
    """A backup, or a copy for another checkout, is as secret as the file itself."""
    name = paths.name_of(path)
    is_folder = target.endswith(("/", "\\", ".")) or disk.is_folder(path) or "." not in name
    copies = [path, f"{path}/{paths.name_of(source)}"][: 1 + is_folder]
    if _SERVED.search(copies[-1].removeprefix(files.project)) and not _SERVED.search(source):
        return False
    is_personal = (
        "/." in os.path.dirname(source) or "/AppData/" in source
    ) and not source.startswith(files.project)
    if is_personal:  # such as a key in `~/.ssh`, which belongs in such a folder
        folder = os.path.dirname(copies[-1]).removeprefix(files.project)
        return "/." in folder or folder == os.path.dirname(source)
    is_backup = re.search(r"(?i)[._-](?:bak|backup|old|orig)\b", name) is not None
    return is_backup or "$" in target or any(map(its_flow.ends_up_secret, copies))


def _archived(command: Command) -> list[str]:
    operands, program = command.operands, command.program or ""
    if program == "compress-archive":
        return list(command.reads)
    if "tar" in program or program == "jar":
        if not command.has_flag("-c", "--create", "-r", "--append", "-u", "--update"):
            return []
        start = path_of("".join(command.flag_values("-C", "--directory")[-1:]), command)
        return [path_of(each, command._replace(folder=start)) for each in operands]
    if program == "zip" and not command.has_flag("-d"):
        taken = set(takewhile("-x".__ne__, command.args))
        return [path_of(each, command) for each in operands[1:] if each in taken]
    adds = operands[:1] in (("a",), ("u",))
    return [path_of(each, command) for each in operands[2:] if adds]


def _uploaded(command: Command) -> list[str]:
    if command.program in ("curl", "wget"):
        given = [*command.flags, *pairwise(command.args)]
        words = [word for flag, word in given if word and _BODY_FLAG.match(flag)]
        words = [each for each in words if re.search("[@<]", each)]
        words += command.flag_values("-T", "--upload-file", "--post-file", "--body-file")
    elif command.program in WEB_CMDLETS:
        words = command.flag_values("-InFile")
        words += re.findall(_FILE_IN_A_FORM, " ".join(command.args) * command.has_flag("-Form"))
    elif command.program in ("gh", "glab") and command.operands[0] in ("issue", "pr", "mr"):
        words = values_after(command, "-F", "--body-file")
    else:
        others = _values_after(command, _NOT_SENT | _TEXT_FLAGS)
        words = [each for each in command.args if each not in others]
        words = [each for each in words if not re.search(r"\s|://", each)]
        if command.program in flow.WEB_CLIENTS:
            words = [each for each in words if "@" in each]
    return [path_of(re.split("[@<=]", each.partition(";")[0])[-1], command) for each in words]


def _secret_among(named: list[str], run: Run, files: SecretFiles) -> str | None:
    """A secret file or folder that is named, or that the disk shows in a folder which is."""
    command = run.command
    left_out = [each.strip("/") for each in command.flag_values("--exclude")]
    left_out += command.args[command.args.index("-x") :] if "-x" in command.args else ()
    has_list = command.has_flag(
        "--exclude-from", "-X", "--filter", "--exclude-vcs-ignores", "--files-from"
    )
    for path in named:
        if files.is_secret_folder(path) or files.is_secret(path, is_remote=run.is_remote):
            return path
        if path == paths.home() and not left_out and not has_list:
            return path
        if not run.is_remote and not has_list and disk.is_folder(path) and command.program != "gh":
            for each in walks.walk(path, files).paths:
                inside = posixpath.relpath(each, path)
                names = (inside, f"./{inside}", *inside.split("/"))
                is_left_out = any(fnmatch(name, glob) for name in names for glob in left_out)
                if not is_left_out and files.is_private(each):
                    return each
    return None


def _values_after(command: Command, flags: frozenset[str]) -> set[str]:
    """Also for a program of which the analysis does not know which flags take a value."""
    if command.program in ("cp", "gcp", "mv", "install", "ln", "rsync"):
        return set()
    return set(values_after(command, *flags))
