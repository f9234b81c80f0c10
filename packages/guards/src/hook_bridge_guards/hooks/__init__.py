"""The `hooks` guard: keeps the agent from changing the hooks that judge it, or turning them off."""

from collections.abc import Iterator

from hook_bridge import Ask, Deny, ToolBeforeContext, hook
from hook_bridge_guards.calls.changes import Change, changes_of
from hook_bridge_guards.calls.commands import Run, runs_of
from hook_bridge_guards.calls.conditions import lacks, says
from hook_bridge_guards.calls.dialects import in_each_dialect
from hook_bridge_guards.calls.patterns import Pattern, Patterns
from hook_bridge_guards.guard import Finding, Guard, Option, objections
from hook_bridge_guards.hooks import editor_settings, own_files, rules
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets import paths

_US = "hook-bridge|hook_bridge_cli"
_PACKAGE = Regex(r"(?i)hook[-_]bridge([-_]\w+)?([=@\[].*)?")


def _names_us(run: Run) -> bool:
    return any(map(_PACKAGE.fullmatch, run.command.args))


_PATTERNS = Patterns(
    {
        rules.POLICY: [
            Pattern(f"{_US} init|import|install|protect|extend|update|resume", unless="--check"),
            f"{_US} hooks add|remove",
        ],
        rules.SETTINGS: [
            Pattern(program, flags, when=when, finding="This starts an agent with its hooks off.")
            for program, flags, when in (
                ("claude|claude-code", "--bare --safe-mode", None),
                ("claude|claude-code", "--settings", says(r"disableAllHooks\W+true")),
                ("claude|claude-code", "--setting-sources", lacks(r"sources[ =]\S*project")),
                ("codex", "-c --config", says(r"features\.hooks ?= ?false")),
                ("codex", "--disable", says(r"--disable[ =]hooks\b")),
                ("opencode|kilo|kilocode", "--pure", None),
                ("pi", "--no-extensions --no-approve", None),
                ("pi", "", says(r"(^| )-n[ae]\b")),
            )
        ],
        rules.STATE: [f"{_US} work prune"],
        rules.REMOVE: [
            f"{_US} uninstall",
            *(
                Pattern(words, when=_names_us, finding="This uninstalls hook-bridge.")
                for words in (
                    "pip|pipx|uv|poetry|pdm|pipenv|conda|mamba|micromamba|pixi|brew|npm|pnpm|yarn"
                    "|bun|winget|scoop|choco uninstall|remove|rm|un",
                    "uv tool|pip uninstall",
                )
            ),
            "pipx uninstall-all",
            Pattern("uv tool uninstall", flags="--all"),
        ],
        rules.SELF_APPROVAL: [f"{_US} approve|pause"],
    }
)


@hook
@in_each_dialect
def protect_hooks(ctx: ToolBeforeContext) -> list[Deny | Ask]:
    paths.judge_from(ctx)
    return objections(_findings(ctx))


def _findings(ctx: ToolBeforeContext) -> Iterator[Finding]:
    yield from _PATTERNS.findings(each for each in runs_of(ctx.tool) if not each.is_remote)
    if changes := list(filter(_can_matter, changes_of(ctx.tool))):
        yield from own_files.findings(ctx, changes)
        yield from editor_settings.findings(ctx, changes)


def _can_matter(change: Change) -> bool:
    is_an_empty_folder = change.command is not None and change.command.program == "mkdir"
    return not change.is_remote and not (is_an_empty_folder and change.action == "create")


GUARD = Guard(
    "hooks",
    "Keeps the agent from changing the hooks that judge it, or turning them off.",
    hooks=(protect_hooks,),
    rules=rules.RULES,
    options={
        "declared": Option(
            "list of strings",
            "More files or folders that count as a hook's code. The runner adds the registry, and"
            " the files that its hooks' commands name.",
        )
    },
)
