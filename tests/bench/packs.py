"""Times a warm event with packs, against the same rules in the project. Prints a table."""

import json
import statistics
import subprocess

from stopwatch import installed, machine, payload, table

ROUNDS = 300
OWN = {"id": "no-force", "runs": "git push", "flags": "--force", "reason": "No force."}


def rules(number):
    return [{"id": f"r{number}-{n}", "runs": f"p{number}-{n}", "reason": "No."} for n in range(3)]


def make_pack(folder, number, files):
    folder.mkdir()
    (folder / "agnos.json").write_text(json.dumps({"hookBridge": {"rules": rules(number)}}))
    for index in range(files - 1):
        (folder / f"{index}.md").write_text("text")
    git = ["git", "-C", folder, "-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Start"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return folder


def project(rig, name, own_rules=(), packs=()):
    subject = rig.project(name, {})
    registry = subject.folder / "agnos.json"
    values = json.loads(registry.read_text())
    values["hookBridge"]["rules"] = [OWN, *own_rules]
    registry.write_text(json.dumps(values))
    for each in packs:
        rig.cli("extend", each, cwd=subject.folder)
    return subject


def main():
    with installed() as rig:
        packs = [make_pack(rig.folder / f"pack{number}", number, 5) for number in range(20)]
        large = make_pack(rig.folder / "large", 0, 1000)
        all_rules = [each for number in range(20) for each in rules(number)]
        subjects = {
            "No pack": project(rig, "none"),
            "1 pack": project(rig, "one", packs=packs[:1]),
            "20 packs": project(rig, "twenty", packs=packs),
            "No pack, and the 60 rules of those 20": project(rig, "inline", all_rules),
            "1 pack of 1,000 files": project(rig, "big", packs=[large]),
        }
        times = rig.in_turns(subjects, payload("git push --force"), ROUNDS)
    medians = {name: statistics.median(each) for name, each in times.items()}
    rows = [(name, f"{ms:.1f}", f"{ms / medians['No pack']:.2f}") for name, ms in medians.items()]
    print(machine(), table(("Registry", "Median ms", "Ratio"), *rows), sep="\n")


if __name__ == "__main__":
    main()
