"""Install the harnesses, at the versions that the contract names, into .harnesses/."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FOLDER = ROOT / ".harnesses"
NODE = ROOT / ".tools" / "bin"
# By harness id: its npm package and its program.
PACKAGES = {
    "claude-code": ("@anthropic-ai/claude-code", "claude"),
    "codex": ("@openai/codex", "codex"),
    "copilot-cli": ("@github/copilot", "copilot"),
    "gemini-cli": ("@google/gemini-cli", "gemini"),
    "opencode": ("opencode-ai", "opencode"),
    "qwen-code": ("@qwen-code/qwen-code", "qwen"),
}


def pins():
    return {
        package: json.loads((ROOT / "contract/harnesses" / harness / "mapping.json").read_bytes())[
            "checked_version"
        ]
        for harness, (package, _) in PACKAGES.items()
    }


def installed(package):
    manifest = FOLDER / "node_modules" / package / "package.json"
    return manifest.exists() and json.loads(manifest.read_bytes())["version"]


def main():
    os.environ["PATH"] = f"{NODE}{os.pathsep}{os.environ['PATH']}"
    version = shutil.which("node") and subprocess.check_output(["node", "--version"], text=True)
    if not version or int(version[1:].partition(".")[0]) < 22:
        sys.exit("The harnesses need Node 22 or later. `.ci/install-tools` puts it in .tools/.")
    wanted = pins()
    if all(installed(package) == version for package, version in wanted.items()):
        return
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "package.json").write_text(json.dumps({"private": True, "dependencies": wanted}))
    command = ["npm", "install", "--no-audit", "--no-fund", "--no-package-lock"]
    subprocess.run(command, cwd=FOLDER, check=True)


if __name__ == "__main__":
    main()
