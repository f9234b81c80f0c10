"""The same guard for each thing that we compare with, each in an environment of its own."""

import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

UV = find_uv_bin()
TEST = '"push --force" in'

BARE = f"""\
import json, sys
if {TEST} json.load(sys.stdin)["tool_input"]["command"]:
    print(json.dumps({{"hookSpecificOutput": {{"hookEventName": "PreToolUse",
        "permissionDecision": "deny", "permissionDecisionReason": "No force."}}}}))
"""
AGENTSEAM = f"""\
def handle(event):
    return Decision.deny("No force.") if {TEST} (event.command or "") else None
"""
CCHOOKS = f"""\
from cchooks import create_context
ctx = create_context()
if {TEST} ctx.tool_input["command"]:
    ctx.output.deny("No force.")
"""
TYPED = f"""\
from hook_bridge import ToolBeforeContext, ToolBeforeVerdict, defer, deny, hook

@hook
def guard(ctx: ToolBeforeContext) -> ToolBeforeVerdict:
    if ctx.tool.kind == "shell" and {TEST} ctx.tool.command:
        return deny("No force.")
    return defer()

if __name__ == "__main__":
    guard.run()
"""


def environment(folder, *packages, python=sys.executable):
    """Returns its `bin` folder."""
    subprocess.run([UV, "venv", "--quiet", "--python", python, folder], check=True, cwd="/")
    if packages:
        install = [UV, "pip", "install", "--quiet", "--compile-bytecode", "--python", folder]
        subprocess.run([*install, *packages], check=True, cwd="/")
    return Path(folder, "bin")


def script(path, text):
    path.write_text(text)
    return path


def bare(folder):
    return f"{environment(folder / 'bare')}/python {script(folder / 'bare.py', BARE)}"


def libraries(folder, newer_python):
    """Each one's shell command, by name."""
    seam = environment(folder / "agentseam", "agentseam==0.3.5") / "python"
    code = "from agentseam.bundler import bundle; print(bundle('claude_code'))"
    head, _, rest = subprocess.check_output([seam, "-c", code], text=True).partition("def handle(")
    bundle = head + AGENTSEAM + rest[rest.index("# <<< agentseam handler") :]
    library = f"from agentseam import Decision, run\n{AGENTSEAM}run(handle)\n"
    cchooks = environment(folder / "cchooks", "cchooks==0.1.5") / "python"
    # The earlier project of our name, which needs Python 3.12. This is the one place that fetches it.
    earlier = environment(folder / "earlier", "hook-bridge-runner==0.1.1", python=newer_python)
    metadata = '# /// script\n# dependencies = ["hook-bridge-sdk==0.1.1"]\n# ///\n'
    hook = script(folder / "earlier.py", metadata + TYPED)
    uv = f"PATH={Path(UV).parent}:$PATH UV_PYTHON={earlier}/python"
    return {
        "agentseam 0.3.5, bundled": f"{seam} {script(folder / 'bundled.py', bundle)}",
        "agentseam 0.3.5": f"{seam} {script(folder / 'seam.py', library)}",
        "cchooks 0.1.5": f"{cchooks} {script(folder / 'cc.py', CCHOOKS)}",
        "hook-bridge 0.1.1": f"{uv} {earlier}/hook-bridge-runner --harness claude-code {hook}",
    }
