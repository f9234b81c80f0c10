"""Times one deny as a whole process: ours, a bare script, and other libraries."""

import argparse
import json
import subprocess
import time
from html import escape
from pathlib import Path
from statistics import mean, median, quantiles

import rivals
from stopwatch import ROOT, Subject, against_target, installed, machine, payload, table, write_page

OURS, COLD, BARE = "hook-bridge, installed", "hook-bridge, cold", "Bare Python script"
TEN, ANALYSIS = "… ten hook files", "… a guard that uses `ctx.tool.commands`"
USUAL = payload("cd app && git fetch -q && git push --force origin main 2>&1 | tail -3")
LARGE = payload("git push --force; cat >f <<'E'\n" + "a line of a file\n" * 280_000 + "E")
ANALYSING = rivals.TYPED.replace(
    f"{rivals.TEST} ctx.tool.command",
    'any(c.runs("git", "push") and c.has_flag("--force") for c in ctx.tool.commands)',
)


def subjects(rig):
    one = rig.project("one", {"guard.py": rivals.TYPED})
    direct = f"{rig.bin}/hook-bridge-runner --harness claude-code hooks/guard.py"
    return {
        OURS: one,
        "… with recording off": rig.project("off", {"guard.py": rivals.TYPED}, record=False),
        ANALYSIS: rig.project("analysis", {"guard.py": ANALYSING}),
        TEN: rig.project("ten", {f"guard{n}.py": f"{rivals.TYPED}# {n}\n" for n in range(10)}),
        "`hook-bridge-runner`, warm": Subject(direct, one.folder),
        COLD: one._replace(command=f"export HOOK_BRIDGE_WARM=0; {one.command}"),
        BARE: Subject(rivals.bare(rig.folder), one.folder),
    }


def megabytes(rig):
    """The proportional set size of the server and all below it."""
    time.sleep(1)
    (server,) = json.loads(rig.cli("server", "status", "--json"))
    pids, kilobytes = [server["pid"]], 0
    for pid in pids:
        pids += map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
        kilobytes += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return kilobytes / 1024


def chart(medians):
    scale, rows = 400 / max(medians.values()), []
    for index, (name, value) in enumerate(sorted(medians.items(), key=lambda each: each[1])):
        y, width, colour = (
            12 + 28 * index,
            max(2, value * scale),
            "#2a78d6" if name == OURS else "#9aa3ad",
        )
        rows.append(
            f'<text x="196" y="{y + 14}" text-anchor="end">{escape(name.replace("`", ""))}</text>'
            f'<rect x="204" y="{y}" width="{width:.0f}" height="18" rx="2" fill="{colour}"/>'
            f'<text x="{210 + width:.0f}" y="{y + 14}">{value:.1f} ms</text>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 690 {16 + 28 * len(rows)}" width="690" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">\n<!-- Written by `nox -s bench`. -->\n'
        '<title>Median time for one deny</title><rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(rows)
        + "\n</svg>\n"
    )


def main(python, rounds, events):
    with installed() as rig:
        every = subjects(rig)
        libraries = rivals.libraries(rig.folder, python)
        every |= {name: Subject(command, rig.folder) for name, command in libraries.items()}
        every["`sh -c cat`"] = Subject("cat; echo No force.", rig.folder)
        times = rig.in_turns(every, USUAL, rounds)
        pair = {name: every[name] for name in (OURS, BARE)}
        large = {name: median(each) for name, each in rig.in_turns(pair, LARGE, 30).items()}
        unpaused = {name: [] for name in pair}
        for _ in range(5):
            for name, subject in pair.items():
                time.sleep(0.1)
                unpaused[name] += [rig.time(subject, USUAL) for _ in range(100)]
        memory = [megabytes(rig)]
        for _ in range(events):
            rig.time(every[OURS], USUAL)
        memory.append(megabytes(rig))

    medians = {name: median(each) for name, each in times.items()}
    p99 = {name: quantiles(each, n=100, method="inclusive")[98] for name, each in times.items()}
    ours, in_a_row = medians[OURS], {name: mean(each) for name, each in unpaused.items()}
    rows = [
        (name, f"{each:.1f}", f"{p99[name]:.1f}", f"{each / ours:.2f}")
        for name, each in medians.items()
    ]
    for title, each in (("Back to back (mean)", in_a_row), ("5 MB payload", large)):
        rows += [
            (f"{title}: {name}", f"{each[name]:.1f}", "", f"{each[name] / each[OURS]:.2f}")
            for name in pair
        ]
    targets = [
        ("A bare script's time over ours", medians[BARE] / ours, "at least", 3),
        ("The fastest library's over ours", min(map(medians.get, libraries)) / ours, "at least", 5),
        ("Ten hooks over one", medians[TEN] / ours, "at most", 1.5),
        ("With `ctx.tool.commands` over without", medians[ANALYSIS] / ours, "at most", 1.3),
        ("Our p99 over our median", p99[OURS] / ours, "at most", 3),
        (
            "Back to back, a bare script's time over ours",
            in_a_row[BARE] / in_a_row[OURS],
            "at least",
            2,
        ),
        ("A cold event over a bare script", medians[COLD] / medians[BARE], "at most", 4),
        ("5 MB, ours over the bare script's", large[OURS] / large[BARE], "at most", 1),
        ("Memory of the server and its idle processes (PSS, MB)", memory[0], "at most", 100),
        (f"… after {events:,} more events", memory[1], "at most", 100),
    ]
    judged = [against_target(*each) for each in targets]
    text = (
        f"# The time for one deny\n\n{machine()}. The method is in [Performance](performance.md).\n\n"
        f"![Median times, as in the table](benchmark.svg)\n\n"
        f"{table(('Whole process', 'Median, ms', 'p99, ms', 'Times ours'), *rows)}\n\n"
        f"{table(('Measure', 'Value', 'Target', 'Met'), *judged)}\n"
    )
    write_page("benchmark.md", "nox -s bench", text)
    shown = {name: each for name, each in medians.items() if not name.startswith("…")}
    (ROOT / "docs/benchmark.svg").write_text(chart(shown))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", help="Python 3.12 or later, which hook-bridge 0.1.1 needs")
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--events", type=int, default=10_000, help="before memory is read again")
    given = parser.parse_args()
    find = [rivals.UV, "python", "find", "--quiet", ">=3.12"]
    found = (
        given.python or subprocess.run(find, cwd="/", capture_output=True, text=True).stdout.strip()
    )
    if not found:
        parser.error("no Python 3.12 or later was found: name one with --python")
    main(found, given.rounds, given.events)
