"""What `git.exe` runs under Wine: this machine's own git, with the paths translated.

The test bed's sources offer no git for Windows.
"""

import ctypes
import os
import re
import sys

BED = os.environ["WINECONFIGDIR"].partition(":")[2].replace("\\", "/").rpartition("/")[0]
DRIVES = {"C:": f"{BED}/prefix/drive_c", "Z:": ""}
SCRIPT = 'cd "$1" && shift && exec env -i "$@" <"$0.in" >"$0.out" 2>"$0.err"'


def to_linux(text):
    found = re.search(r"(?s)(?:(?<=file://)/|(?<!\w))([CcZz]:)([\\/].*)", text)
    if not found:
        return text.replace("\\", "/") if re.match(r"\.\.?\\", text) else text
    return text[: found.start()] + DRIVES[found[1].upper()] + found[2].replace("\\", "/")


def to_windows(output):
    """Git for Windows writes a path with a drive and forward slashes."""
    return re.sub(rb"(?m)^/", b"Z:/", output.replace(DRIVES["C:"].encode(), b"C:"))


def run(arguments, read_input, folder, environment):
    """Returns the exit code and the two outputs."""
    streams = f"C:/windows/temp/git-{os.urandom(8).hex()}"
    with open(f"{streams}.in", "wb") as file:
        if {"--batch", "--stdin", "mktree"} & set(arguments):
            file.write(read_input())
    variables = {name: value for name, value in environment.items() if name.startswith("GIT_")}
    variables |= {"HOME": environment["USERPROFILE"], "PATH": "/usr/bin:/bin"}
    variables["GIT_ALLOW_PROTOCOL"] = "file"  # a path that is translated wrongly is no host
    variables["GIT_CEILING_DIRECTORIES"] = BED  # which lies in a checkout
    arguments = [each.replace("hooksPath=nul", "hooksPath=/dev/null") for each in arguments]
    words = [streams, os.path.abspath(folder), *map("=".join, variables.items()), "git", *arguments]
    command = [each.encode() for each in ["/bin/sh", "-c", SCRIPT, *map(to_linux, words)]]
    spawn = ctypes.cdll.ntdll["__wine_unix_spawnvp"]
    code = spawn((ctypes.c_char_p * (len(command) + 1))(*command), True)
    os.unlink(f"{streams}.in")
    outputs = []
    for name in ("out", "err"):
        with open(f"{streams}.{name}", "rb") as file:
            output = file.read()
        os.unlink(file.name)
        outputs.append(to_windows(output) if "rev-parse" in arguments else output)
    return code, *outputs


if __name__ == "__main__":
    code, output, errors = run(sys.argv[1:], sys.stdin.buffer.read, ".", os.environ)
    sys.stdout.buffer.write(output)
    sys.stderr.buffer.write(errors)
    sys.exit(code)
