"""Asks PowerShell's own parser what some lines hold. They are never run."""

import json
import os
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hook_bridge import shell
from support import need

QUIET = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}


def parse(texts):
    """For each line: `is_valid`, the `names` of its commands, and how many `files` it writes."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "lines.json")
        # With a letter in front, ConvertFrom-Json takes no line for a date.
        file.write_text(json.dumps([f"x{text}" for text in texts]))
        command = [need("pwsh"), "-NoProfile", "-File", Path(__file__).with_suffix(".ps1"), file]
        return json.loads(subprocess.check_output(command, env=os.environ | QUIET))


def silent_misses(lines):
    """The lines that we call understood, though the parser finds more in them."""
    for text, found in lines:
        tool = shell(text, cwd="C:\\project", dialect="powershell")
        commands = tool.commands + tool.remote_commands
        listed = {each.written_name.lower() for each in commands if each.written_name}
        named = {re.split(r"[\\/]", each)[-1].lower() for each in found["names"] if each}
        writes = sum(each.writes for each in tool.redirections)
        if tool.is_understood and (named - listed or writes < found["files"]):
            yield text
