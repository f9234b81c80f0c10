"""Time the analysis of shell commands: ./dev python tests/bench/shell.py"""

import gc
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from hook_bridge import shell, tool_before, wire
from hook_bridge.shell_analysis import analyse

CASES = Path(__file__).parents[1] / "sdk/cases/shell.jsonl"
LINE = 'print(f"{a} and `b`", $c, 1)  # text\n'
SHAPES = {
    "Quoted heredoc, 1 MB": (27_100, lambda n: f"cat >f <<'E'\n{LINE * n}E"),
    "Heredoc with variables, 1 MB": (100_000, lambda n: "cat >f <<E\n" + "a $b ${c}\n" * n + "E"),
    "Heredoc of one line, 1 MB": (200_000, lambda n: "cat >f <<E\n" + "a $b " * n + "\nE"),
    "5,000 nested `$(...)`": (5000, lambda n: "echo $(" * n + "ls" + ")" * n),
    "5,000 nested subshells": (5000, lambda n: "( " * n + "ls" + " )" * n),
    "5,000 nested `if`s": (5000, lambda n: "if a; then " * n + "ls" + "; fi" * n),
    "5,000 commands with `&&`": (5000, lambda n: " && ".join(["cat a"] * n)),
}


def seconds(command, folder):
    """The CPU time of one analysis. Each has its own folder, so that none comes from the cache."""
    start = time.process_time()
    analyse(command, folder)
    return time.process_time() - start


def median(command, rounds):
    return statistics.median(seconds(command, f"/project{n}") for n in range(rounds))


def in_a_fork(*, warmed):
    """The median time that a forked process takes to list the commands of its first event."""
    times = []
    for number in range(51):
        ctx = tool_before(shell(f"cd app{number} && git status --short | head -5"))
        reader, writer = os.pipe()
        if not (child := os.fork()):
            if warmed:
                analyse("cd a && ls -l | wc", "/")
            start = time.perf_counter()
            assert ctx.tool.commands
            os.write(writer, str(time.perf_counter() - start).encode())
            os._exit(0)
        times.append(float(os.read(reader, 99)))
        os.waitpid(child, 0)
        os.close(reader)
        os.close(writer)
    return statistics.median(times)


def import_time():
    code = "import time, hook_bridge; t = time.perf_counter(); import hook_bridge.shell_analysis.walk; print(time.perf_counter() - t)"
    return statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(5)
    )


def main():
    commands = [json.loads(line)["command"] for line in CASES.read_text().splitlines()]
    usual = sorted(median(each, 21) * 1000 for each in commands)
    print(f"Usual command: median {statistics.median(usual):.2f} ms, slowest {usual[-1]:.2f} ms")
    gc.freeze()
    for warmed in (False, True):
        print(f"In a fork, {warmed=}: {in_a_fork(warmed=warmed) * 1000:.2f} ms")
    print(f"Import: {import_time() * 1000:.0f} ms")
    for name, (size, make) in SHAPES.items():
        tenth, whole = median(make(size // 10), 9), median(make(size), 9)
        sent = len(json.dumps(wire.encode_context(tool_before(shell(make(size))))))
        print(f"| {name} | {whole * 1000:.0f} ms | {whole / tenth:.1f} | {sent / 1e6:.1f} MB |")


if __name__ == "__main__":
    main()
