"""The commands with which infrastructure-as-code tools destroy what they manage."""

import re
from collections.abc import Iterator, Sequence

from hook_bridge import Command
from hook_bridge_guards.calls.commands import Run
from hook_bridge_guards.calls.conditions import is_for_production
from hook_bridge_guards.calls.inputs import input_of, values_after
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.guard import Finding
from hook_bridge_guards.infra.rules import AUTO_APPROVE, DESTROY
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.disk import text_of
from hook_bridge_guards.targets.names import says_production

_TERRAFORM = "terraform|tofu|terragrunt|tf|terraspace|terramate|atmos"
_APPROVED = "-auto-approve --auto-approve"
_TEARDOWN_TASK = Regex(
    r"((infra|tf|terraform|cdk|stack|cluster)[:_-])?(destroy|teardown)([:_-](prod\w*|staging|infra|all))?"
)
_ABSENT = Regex(r"state=(absent|terminated)")
_CLOUD_MODULE = Regex(r"aws|ec2|rds|s3|gcp|azure|k8s|helm|cloud|_db|docker_volume")


def _has_no_saved_plan(run: Run) -> bool:
    args = run.command.args
    return (
        args[-1][:1] == "-"
        or "=" in args[-1]
        or args[-1] == "apply"
        or args[-2] in ("-var-file", "-target")
    )


def _is_answered_by_a_pipe(run: Run) -> bool:
    before = run.command.piped_from
    return input_of(run.command).strip() == "yes" or bool(before and before.program == "yes")


def _runs_a_teardown_task(run: Run) -> bool:
    tasks = [each for each in run.command.operands[:2] if each != "teardown"]
    return any(map(_TEARDOWN_TASK.fullmatch, tasks))


def _removes_a_resource(run: Run) -> bool:
    line = " ".join(run.command.args)
    return bool(_ABSENT.search(line) and _CLOUD_MODULE.search(line))


def _runs_a_teardown_playbook(run: Run) -> bool:
    return any(
        re.search(r"(destroy|teardown|decommission)[\w-]*\.ya?ml$", each)
        for each in run.command.args
    )


_PATTERNS = Patterns(
    {
        DESTROY: [
            f"{_TERRAFORM} destroy|destroy-all|down",
            "terragrunt|terramate|atmos run-all|run|stack|terraform ... destroy",
            "terraspace all down",
            Pattern(f"{_TERRAFORM} ... apply", flags="-destroy --destroy"),
            f"{_TERRAFORM} state rm|push",
            f"{_TERRAFORM} workspace delete",
            "pulumi destroy|down|dn",
            f"{_TERRAFORM} force-unlock",
            "pulumi stack rm|remove",
            "pulumi state delete",
            "cdk|aws-cdk|cdktf|cdktf-cli|nixops|garden|alchemy destroy",
            "serverless|sls|sst remove",
            "sam|copilot|amplify|chalice|sceptre|zappa|stacker|rain delete|undeploy|destroy|rm",
            "azd down",
            "eb terminate",
            "aws cloudformation delete-stack|delete-stack-set|delete-stack-instances",
            "juju destroy-*|kill-controller|remove-application",
            "kamal remove",
            Pattern("aws-nuke", flags="--no-dry-run"),
            "cloud-nuke aws|gcp",
            Pattern("ansible", when=_removes_a_resource),
            Pattern(
                "ansible-playbook",
                unless="--syntax-check --list-tasks --list-hosts",
                when=_runs_a_teardown_playbook,
                finding="This runs a playbook that is named for a teardown.",
            ),
            Pattern(
                "make|just|task|npm|pnpm|yarn",
                when=_runs_a_teardown_task,
                finding="This runs a task that is named for a teardown.",
            ),
        ],
        AUTO_APPROVE: [
            Pattern(
                f"{_TERRAFORM} ... apply",
                flags=_APPROVED,
                unless="-refresh-only -destroy",
                when=_has_no_saved_plan,
            ),
            Pattern(f"{_TERRAFORM} apply", when=_is_answered_by_a_pipe),
            Pattern("pulumi up|update", flags="-y --yes -f --skip-preview", unless="--plan"),
            Pattern("cdktf deploy|apply", flags=_APPROVED),
        ],
    }
)


def stack_findings(runs: Sequence[Run], project: str) -> Iterator[Finding]:
    for run in runs:
        for rule, finding in _PATTERNS.findings([run]):
            replaces = run.command.has_flag("-replace", "--replace", "--target-replace")
            if rule is not AUTO_APPROVE or replaces or _applies_to_production(run, runs, project):
                yield rule, finding
    plans: set[str] = set()  # the files in which the line has saved a plan to destroy
    for command, _ in runs:
        if command.program != "mv" and any(map(_is_state, command.deletes)):
            yield DESTROY, "This removes Terraform's state."
        if "-destroy" in command.args:
            plans.update(values_after(command, "-out"))
        elif "apply" in command.operands and (
            not plans.isdisjoint(command.operands) or "-destroy" in "".join(command.env.values())
        ):
            yield DESTROY, "This applies a plan that destroys everything."


def _applies_to_production(run: Run, runs: Sequence[Run], project: str) -> bool:
    """By the command, its folder, its workspace, or what the line has exported or selected."""
    folder = run.command.folder or ""
    workspace = text_of(f"{folder}/.terraform/environment") if folder and not run.is_remote else ""
    setting_up = (each for each in runs[:50] if _sets_the_target(each.command))
    names = (folder.removeprefix(project), workspace)
    return any(map(says_production, names)) or any(map(is_for_production, (run, *setting_up)))


def _sets_the_target(command: Command) -> bool:
    is_by_shell = command.program in ("export", "source", ".", "cd", "aws-vault", "ssh")
    return is_by_shell or not {"select", "init"}.isdisjoint(command.operands[:2])


def _is_state(path: str) -> bool:
    return path.rstrip("*").endswith(".tfstate") and "/.terraform/" not in path
