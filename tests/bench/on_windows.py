"""Times one deny in Python for Windows, under Wine. The timing itself runs there, given a folder."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROUNDS = 20
PAUSE = 6  # Wine takes this long to get a runner ready
BARE, RUNNER = "Bare Python script", "`hook-bridge-runner`"
ENTRY, COLD = "The installed entry, with its launcher", "The same, with `HOOK_BRIDGE_WARM=0`"


def times_in(folder):
    """Each runs through cmd, as Qwen Code runs a hook."""
    os.chdir(folder)
    for arguments in ("init --agents qwen-code", "hooks add guard.py", "install"):
        subprocess.run(f"hook-bridge {arguments}", check=True, capture_output=True)
    groups = json.loads(Path(".qwen/settings.json").read_text())["hooks"]["PreToolUse"]
    entry = groups[-1]["hooks"][0]["command"]
    commands = {
        BARE: ("python bare.py", {}),
        RUNNER: ("hook-bridge-runner --root . --harness qwen-code --event PreToolUse", {}),
        ENTRY: (entry, {}),
        COLD: (entry, {"HOOK_BRIDGE_WARM": "0"}),
    }
    times, data = {name: [] for name in commands}, Path("payload.json").read_bytes()
    for _ in range(1 + ROUNDS):
        for name, (command, variables) in commands.items():
            line, env = [os.environ["COMSPEC"], "/d", "/s", "/c", command], os.environ | variables
            started = time.perf_counter()
            done = subprocess.run(line, input=data, env=env, capture_output=True)
            times[name].append((time.perf_counter() - started) * 1000)
            assert b"No force." in done.stdout + done.stderr, (name, done)
            time.sleep(PAUSE if name in (RUNNER, ENTRY) else 0.5)
    return {name: median(each[1:]) for name, each in times.items()}


def megabytes(word):
    """The proportional set size of our processes that have `word` in their command."""
    kilobytes = 0
    for process in Path("Z:/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (process / "cmdline").read_bytes()
            if word.encode() in command and b"hook_bridge_runner" in command:
                kilobytes += int((process / "smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return kilobytes / 1024


def main():
    sys.path.append(str(Path(__file__).resolve().parents[1]))
    import rivals
    from stopwatch import against_target, machine, payload, table, write_page

    from windows import wine

    wine.install(wheel=True)
    with TemporaryDirectory(dir=wine.DRIVE) as name:
        (project := Path(name, "project/.git")).mkdir(parents=True)
        for file, text in {
            "agnos.json": json.dumps({"hookBridge": {"work": {"record": True}}}),
            "bare.py": rivals.BARE,
            "guard.py": rivals.TYPED,
            "payload.json": payload("git push --force", tool_name="run_shell_command").decode(),
        }.items():
            project.with_name(file).write_text(text)
        folders = {f"XDG_{each}_HOME": wine.windows_path(name) for each in ("STATE", "CACHE")}
        timing = ["python", *map(wine.windows_path, [__file__, project.parent])]
        wine.run(*timing, wheel=True, variables=folders, stdin=subprocess.DEVNULL, check=True)
        times, memory = json.loads(project.with_name("found.json").read_text())
    targets = [
        against_target(
            "The installed entry over a bare script", times[ENTRY] / times[BARE], "at most", 1
        ),
        against_target("Memory of all idle processes (PSS, MB)", memory, "at most", 150),
    ]
    rows = [(name, f"{each:.0f}", f"{each / times[BARE]:.2f}") for name, each in times.items()]
    text = (
        f"# One deny under Wine\n\n{machine()}. Medians. "
        "The method is in [Performance](performance.md#under-wine).\n\n"
        f"{table(('Measure', 'Value', 'Target', 'Met'), *targets)}\n\n"
        f"{table(('Command', 'Milliseconds', 'Over the bare script'), *rows)}\n"
    )
    write_page("benchmark-windows.md", "nox -s bench", text)


def main_under_wine(folder):
    try:
        found = times_in(folder), megabytes(Path(folder).parent.name)
        Path(folder, "found.json").write_text(json.dumps(found))
    finally:
        subprocess.run("hook-bridge server stop", check=True)


if __name__ == "__main__":
    main_under_wine(sys.argv[1]) if os.name == "nt" else main()
