"""The commands that destroy containers, volumes and virtual machines."""

from collections.abc import Iterator, Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import is_for_production
from hook_bridge_guards.calls.inputs import values_after
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.infra.rules import CONTAINERS
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import are_throwaway, is_throwaway, points_to_throwaway

_DOCKER = "docker|podman|nerdctl|finch"
_LISTING = Regex(r"(ps|images|(container|image) (ls|list))\b")
_NARROWERS = ("grep", "rg", "head", "findstr", "select-string", "select-object", "where-object")
_CACHE = Regex(r"cache|node[-_]modules|buildx|venv")


def _names_what_lasts(run: Run) -> bool:
    names = run.command.operands[2:] or run.command.operands[1:]
    return not are_throwaway(names)


def _removes_a_data_volume(run: Run) -> bool:
    names = run.command.operands[2:]
    return not names or not all(is_throwaway(name) or _CACHE.search(name) for name in names)


def _is_not_for_tests(run: Run) -> bool:
    named = values_after(
        run.command, "-f", "--file", "-p", "--project-name", "--profile", "--env-file"
    )
    return not points_to_throwaway([*named, *run.command.env.values()])


def _is_unfiltered(run: Run) -> bool:
    return not any("label" in each for each in run.command.args)


_PATTERNS = Patterns(
    {
        CONTAINERS: [
            Pattern(f"{_DOCKER} volume rm|remove", when=_removes_a_data_volume),
            Pattern(f"{_DOCKER} volume prune", when=_is_unfiltered),
            Pattern(f"{_DOCKER} system prune", flags="--volumes -a --all", when=_is_unfiltered),
            Pattern(f"{_DOCKER} compose down", flags="-v --volumes", when=_is_not_for_tests),
            Pattern("podman-compose|sail down", flags="-v --volumes", when=_is_not_for_tests),
            Pattern(f"{_DOCKER} rm", flags="-f --force -v --volumes", when=is_for_production),
            Pattern("podman|buildah|crictl rm|rmi|rmp", flags="-a --all"),
            "podman system|machine reset",
            "podman machine rm",
            Pattern(f"{_DOCKER} compose down", flags="-H --host --context", when=is_for_production),
            "xcrun simctl erase|delete all",
            "rdctl factory-reset",
            Pattern("supabase stop", flags="--no-backup"),
            Pattern("minikube|k3d|kind ... delete", flags="--all -a -A --purge"),
            "vagrant|lando destroy",
            "colima|orb|orbctl delete|reset",
            Pattern(
                "multipass|limactl|lxc|incus|tart|prlctl|docker-machine|machinectl"
                " delete|rm|remove|purge",
                when=_names_what_lasts,
            ),
            "lxc|incus storage ... delete",
            "lxc-destroy",
            Pattern(
                "virsh undefine|destroy|vol-delete|vol-wipe|pool-delete|snapshot-delete",
                when=_names_what_lasts,
            ),
            Pattern("vboxmanage unregistervm|closemedium", flags="--delete --delete-all"),
            "qm|pct|xl|vzctl destroy",
            "vmrun deleteVM",
            "xe vm-destroy|vm-uninstall|vdi-destroy",
            Pattern("wsl", flags="--unregister"),
        ]
    }
)
_REMOVALS = Patterns(
    {
        CONTAINERS: [
            Pattern(words, finding="This removes or kills every container or image on the machine.")
            for words in (f"{_DOCKER} rm|rmi|kill", f"{_DOCKER} container|image rm|remove|kill")
        ]
    }
)


def machine_findings(runs: Sequence[Run]) -> Iterator[Finding]:
    yield from _PATTERNS.findings(runs)
    has_all = False  # whether the last listing gave every container or image
    for run in runs:
        command = run.command
        if _lists(command):
            has_all = not _is_narrow(command)
        elif command.program in _NARROWERS or _picks_lines(command):
            has_all = False
        elif has_all and not command.is_literal:
            yield from _REMOVALS.findings([run])


def _lists(command: Command) -> bool:
    return command.program in _DOCKER.split("|") and bool(
        _LISTING.match(" ".join(command.operands[:2]))
    )


def _is_narrow(listing: Command) -> bool:
    names_an_image = listing.operands[0] == "images" and len(listing.operands) > 1
    return names_an_image or listing.has_flag("-f", "--filter", "-l", "--latest", "-n", "--last")


def _picks_lines(command: Command) -> bool:
    return command.program == "awk" and any("/" in each for each in command.args)
