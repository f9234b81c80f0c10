"""Scores and times the ready guards beside their peers. No command of a case is ever run."""

import argparse
import json
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median, quantiles

import rivals
from products import (
    OURS,
    SAFETY_NET,
    SEATBELT,
    TOKEN,
    UNCLAIMED,
    check,
    event,
    outcome,
    products,
    set_up,
    workplace,
)
from stopwatch import PAUSE, ROOT, against_target, entry, installed, machine, table, write_page

TRIVIAL, FEW, MANY = "One trivial hook of ours", "10 team rules", "1,000 team rules"
READER = "import json, sys\njson.load(sys.stdin)\n"
TARGETS = ("Measure", "Value", "Target", "Met")


def read_cases(path):
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    return [json.loads(line) for line in lines if line.strip()]


def sample(items, count):
    """The same ones on every run."""
    return Random(0).sample(items, min(count, len(items)))


def judge(rig, subjects, commands):
    """Each subject's outcome for each command."""
    with ThreadPoolExecutor(2) as pool:
        return {
            name: dict(
                zip(commands, pool.map(lambda c, s=each: outcome(rig, s, c), commands), strict=True)
            )
            for name, each in subjects.items()
        }


def percent_stopped(outcomes, commands):
    return 100 * sum(outcomes[each] == "stop" for each in commands) / len(commands)


def share(outcomes, commands):
    if not commands:
        return ""
    stopped = sum(outcomes[each] == "stop" for each in commands)
    return f"{stopped / len(commands):.1%} ({stopped}/{len(commands)})"


def expecting(expect, cases):
    return [each["command"] for each in cases if each["expect"] == expect]


def set_section(name, cases, outcomes):
    topics = sorted({each["topic"] for each in cases})
    common = [t for t in topics if not any(t in each for each in UNCLAIMED.values())]
    groups = {"**All**": topics, "Topics that all three claim": common}
    groups |= {topic: [topic] for topic in topics}
    tables = []
    for title, expect in (("Caught", "stop"), ("False alarms", "pass")):
        rows = []
        for label, chosen in groups.items():
            commands = expecting(expect, [each for each in cases if each["topic"] in chosen])
            cells = [
                share(seen, commands) + (" †" if label in UNCLAIMED.get(product, ()) else "")
                for product, seen in outcomes.items()
            ]
            rows += [(label, *cells)] if commands else []
        tables.append(table((title, *outcomes), *rows))
    return "\n\n".join([f"### `{name}`", *tables])


def accuracy(rig, subjects, sets, everyday, sampled):
    """The page's section, and its targets."""
    labelled = [each["command"] for cases in sets.values() for each in cases]
    outcomes = judge(rig, subjects, labelled + sampled)
    rest = [each for each in everyday if each not in outcomes[OURS]]
    ours = outcomes[OURS] | judge(rig, {OURS: subjects[OURS]}, rest)[OURS]
    targets = [
        (f"`{name}`: {title}, %", percent_stopped(ours, commands), *target)
        for name, cases in sets.items()
        for title, commands, *target in (
            ("caught", expecting("stop", cases), "at least", 95),
            ("false alarms", expecting("pass", cases), "at most", 2),
        )
        if commands
    ]
    unclaimed = "; ".join(f"{name}: {', '.join(each)}" for name, each in UNCLAIMED.items())
    faults = ", ".join(
        f"{name}: {[*seen.values()].count('fault')}"
        for name, seen in (outcomes | {OURS: ours}).items()
    )
    parts = [
        "## Accuracy",
        "A deny or an ask is a stop. The cases are model-labelled, by this project's idea of harm: "
        "a peer may stop on purpose what counts here as a false alarm.",
        f"† marks a topic that the peer's README does not claim for its defaults ({unclaimed}). "
        "cc-safety-net offers rulebooks for infra, which are not installed here.",
        *(set_section(name, cases, outcomes) for name, cases in sets.items()),
        "### Everyday commands",
        "From `tests/sdk/cases/everyday.jsonl`, which we had while writing the guards. "
        "It has no labels of harm, so a stop here is not always wrong.",
        table(
            ("Stopped", *outcomes),
            ("A random sample", *(share(seen, sampled) for seen in outcomes.values())),
            ("All", share(ours, everyday), "", ""),
        ),
        f"Calls that crashed or gave no readable answer, and so count as passes: {faults}.",
    ]
    return "\n\n".join(parts), targets


def team_rules(count):
    """Rules on programs, paths and tools in turn. Only the first holds for a timed command."""
    rules = [{"runs": "git push", "flags": ["--force"]}]
    for n in range(1, count):
        kinds = (
            {"runs": f"{('git', 'npm', 'docker', f'tool{n}')[n // 4 % 4]} task{n}"},
            {"writes": f"area{n}/**"},
            {"reads": f"**/*.private{n}"},
            {"tool": f"server{n}/delete_*"},
        )
        rules.append(kinds[n % 4])
    return [{"id": f"rule-{n}", "reason": "Not here."} | each for n, each in enumerate(rules)]


def with_policy(place, rules=(), hook=None):
    """A project with these rules or this hook, and no ready guard."""
    settings = {"work": {"record": True}} | ({"rules": rules} if rules else {})
    (place.folder / "agnos.json").write_text(json.dumps({"hookBridge": settings}, indent=2))
    set_up(place, "hook-bridge", "init", "--agents", "claude-code")
    if hook:
        (place.folder / "hooks").mkdir()
        (place.folder / "hooks/guard.py").write_text(hook)
        set_up(place, "hook-bridge", "hooks", "add", "hooks/guard.py")
    set_up(place, "hook-bridge", "install")
    return place._replace(command=entry(place.folder))


def command_times(rig, subjects, commands):
    """In turns, and none sits out a round, so that all are timed on the same commands."""
    with ExitStack() as stack:
        one, few, many = (stack.enter_context(workplace(rig)) for _ in range(3))
        own = {
            TRIVIAL: with_policy(one, hook=rivals.TYPED),
            FEW: with_policy(few, team_rules(10)),
            MANY: with_policy(many, team_rules(1000)),
        }
        check(rig, own)
        times = {name: [] for name in subjects | own}
        for number, command in enumerate(commands):
            turns = [*(subjects | own).items()]
            Random(number).shuffle(turns)  # so that none always follows the same slow one
            for name, subject in turns:
                time.sleep(PAUSE)
                times[name].append(rig.time(subject, event(subject, command), expected=b""))
    return times


def masking_times(rig, ours, rounds):
    """Our median and the bare script's, for 1 MB of output with a secret and without."""
    script = rivals.script(rig.folder / "reader.py", READER)
    pair = {
        "ours": ours._replace(command=entry(ours.folder, "PostToolUse")),
        "bare": ours._replace(
            command=f"{rivals.environment(rig.folder / 'reader')}/python {script}"
        ),
    }
    lines = (
        f'src/part{n % 97}/view.py:{n}:    key = fetch("item-{n}", retries=3)\n'
        for n in range(20_000)
    )
    half = "".join(lines)[:500_000].rpartition("\n")[0]
    medians = {}
    for name, middle in (("with a secret", f"GITHUB_TOKEN={TOKEN}"), ("with none", "PORT=3000")):
        response = {"stdout": f"{half}\n{middle}\n{half}", "stderr": "", "interrupted": False}
        data = event(ours, "make report", hook_event_name="PostToolUse", tool_response=response)
        reply = rig.run(pair["ours"], data)[0].stdout
        assert (b"view.py" in reply) == (TOKEN in middle), (name, reply[:500])
        assert TOKEN.encode() not in reply, "the secret was not masked"
        times = rig.in_turns(pair, data, rounds, expected=b"")
        medians[name] = median(times["ours"]), median(times["bare"])
    return medians


def speed(rig, subjects, commands, masking_rounds):
    """The page's section, and its targets."""
    times = command_times(rig, subjects, commands)
    medians = {name: median(each) for name, each in times.items()}
    masking = masking_times(rig, subjects[OURS], masking_rounds)
    ours = medians[OURS]
    rows = [
        (
            f"{name}, after `protect`" if name == OURS else name,
            f"{medians[name]:.1f}",
            f"{quantiles(each, n=10, method='inclusive')[8]:.1f}",
            f"{medians[name] / ours:.2f}",
        )
        for name, each in times.items()
    ]
    parts = [
        "## Speed",
        f"{len(commands)} different commands, half everyday and half labelled, with recording on. "
        "The trivial hook and the team rules run without the ready guards.",
        table(("Whole process", "Median, ms", "p90, ms", "Times ours"), *rows),
        table(
            ("1 MB of tool output", "Ours, ms", "A bare script that only reads it, ms"),
            *((name.capitalize(), *(f"{e:.1f}" for e in pair)) for name, pair in masking.items()),
        ),
    ]
    targets = [
        (f"{SEATBELT}'s time over ours", medians[SEATBELT] / ours, "at least", 8),
        (f"{SAFETY_NET}'s time over ours", medians[SAFETY_NET] / ours),
        (
            "The default guards' time over one trivial hook's",
            ours / medians[TRIVIAL],
            "at most",
            1.3,
        ),
        *(
            (f"Masking 1 MB {name}, over the bare script's time", masked / bare, "at most", 2)
            for name, (masked, bare) in masking.items()
        ),
        ("The time for 1,000 team rules over that for 10", medians[MANY] / medians[FEW]),
    ]
    return "\n\n".join(parts), targets


def main(files, sample_size, rounds):
    sets = {path.name: read_cases(path) for path in files}
    everyday = [each["command"] for each in read_cases(ROOT / "tests/sdk/cases/everyday.jsonl")]
    labelled = [each["command"] for cases in sets.values() for each in cases]
    varied = sample(everyday, rounds // 2) + sample(labelled, rounds // 2)
    with installed() as rig, products(rig, labelled + everyday) as subjects:
        timings, ratios = speed(rig, subjects, varied, max(rounds // 8, 1))
        scores, shares = accuracy(rig, subjects, sets, everyday, sample(everyday, sample_size))
    node = subprocess.check_output(["node", "--version"], text=True).strip().lstrip("v")
    rows = [
        against_target(name, value, *target) if target else (name, f"{value:.2f}", "none", "")
        for name, value, *target in shares + ratios
    ]
    parts = [
        "# The ready guards beside their peers",
        f"{machine()}, Node {node}. The method is in [Performance](performance.md#the-ready-guards).",
        table(TARGETS, *rows),
        scores,
        timings,
    ]
    write_page("benchmark-guards.md", "nox -s bench", "\n\n".join(parts) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cases", type=Path, action="append", metavar="FILE", help="in place of tests/bench/cases/"
    )
    parser.add_argument("--sample", type=int, default=300, help="everyday commands for the peers")
    parser.add_argument("--rounds", type=int, default=100, help="commands to time")
    given = parser.parse_args()
    found = given.cases or sorted(ROOT.glob("tests/bench/cases/*.jsonl"))
    if not found:
        parser.error("tests/bench/cases/ has no cases: name a file with --cases")
    if missing := [str(each) for each in found if not each.is_file()]:
        parser.error(f"no such file: {', '.join(missing)}")
    if given.rounds < 2 or given.sample < 1:
        parser.error("--rounds must be at least 2, and --sample at least 1")
    if not shutil.which("npm"):
        parser.error("this needs Node: run .ci/install-tools")
    main(found, given.sample, given.rounds)
