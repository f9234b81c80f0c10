"""Prints what each harness would do with an event, with those that agree in one block."""

import json
import textwrap
from collections.abc import Mapping
from typing import NamedTuple

import click

import hook_bridge as sdk
from hook_bridge import wire
from hook_bridge_cli.terminal import say
from hook_bridge_runner.harnesses import ADAPTERS
from hook_bridge_runner.harnesses.adapter import Inexpressible
from hook_bridge_runner.harnesses.capabilities import checked
from hook_bridge_runner.pipeline.dispatch import DispatchResult

Outcome = DispatchResult | Inexpressible
_COLOURS = {"deny": "red", "ask": "yellow", "allow": "green"}
_NAME, _WORD, _WIDTH = 13, 12, 100
_ANY = "the harness"


class _Block(NamedTuple):
    """What is said of a harness, in words that do not name it."""

    verdicts: tuple[str, ...]
    """Empty if the hook is not called."""
    details: tuple[str, ...]


def print_outcomes(outcomes: Mapping[str, Outcome]) -> None:
    ran = (each for each in outcomes.values() if isinstance(each, DispatchResult))
    for printed in dict.fromkeys(each.printed for each in ran if each.printed):
        say(printed.decode(errors="replace").rstrip(), err=True)
    alike: dict[_Block, list[str]] = {}
    for harness, outcome in outcomes.items():
        alike.setdefault(_block(outcome, ADAPTERS[harness].title), []).append(harness)
    for block, harnesses in alike.items():
        first, *others = harnesses
        _print_block(block if others else _block(outcomes[first]), harnesses)
        for note in (
            _shared_notes(harnesses, outcomes) if others else _degradations(outcomes[first])
        ):
            say(textwrap.indent(note, " " * (_NAME + _WORD)))
    if unrun := [ADAPTERS[each] for each in outcomes if not ADAPTERS[each].run]:
        say(f"* {checked(unrun[0])}")


def _block(outcome: Outcome, title: str = "") -> _Block:
    if isinstance(outcome, Inexpressible):
        verdicts, details = [], [str(outcome)]
    else:
        verdicts = [str(each.outcome) for each in outcome.sent or [sdk.defer()]]
        details = [_detail(each) for each in outcome.sent]
        details += [run.error for run in outcome.runs if run.error and not run.verdicts]
        details += [
            f"Observed: {run.rule_of(each)} would answer {each.outcome}."
            for run in outcome.runs
            for each in run.observed
        ]
    is_ours = isinstance(outcome, Inexpressible) or outcome.degradations  # a hook's text stays
    worded = (each.replace(title, _ANY) if title and is_ours else each for each in details)
    return _Block(tuple(verdicts), tuple(filter(None, worded)))


def _print_block(block: _Block, harnesses: list[str]) -> None:
    names = ", ".join(each + "*" * (not ADAPTERS[each].run) for each in harnesses)
    if len(names) >= _NAME:
        say(textwrap.fill(names, _WIDTH, break_on_hyphens=False))
        names = ""
    if not block.verdicts:
        say(f"{names:<{_NAME}}{'-':<{_WORD}}the hook is not called: {block.details[0]}")
        return
    for outcome in block.verdicts:
        word = click.style(f"{outcome:<{_WORD - 1}}", _COLOURS.get(outcome), bold=True)
        click.echo(f"{names:<{_NAME}}{word} {sdk.VERDICT_RULES[outcome].effect}")
        names = ""
    for detail in block.details:
        say(textwrap.indent(detail, " " * (_NAME + _WORD)))


def _degradations(outcome: Outcome) -> list[str]:
    return [] if isinstance(outcome, Inexpressible) else [e.message for e in outcome.degradations]


def _shared_notes(harnesses: list[str], outcomes: Mapping[str, Outcome]) -> list[str]:
    """One line for each change of verdict. The reasons differ, and `--harness` gives each."""
    whose: dict[str, list[str]] = {}
    for harness in harnesses:
        outcome = outcomes[harness]
        for each in outcome.degradations if isinstance(outcome, DispatchResult) else ():
            whose.setdefault(f"{each.outcome}() became {each.to}()", []).append(harness)
    return [
        f"{change} on {'each' if named == harnesses else ', '.join(named)}. "
        f"`--harness {named[0]}` says why."
        for change, named in whose.items()
    ]


def _detail(verdict: sdk.Verdict) -> str:
    if isinstance(verdict, sdk.Modify):
        tool = verdict.tool
        return tool.command if tool.kind == "shell" else json.dumps(wire.dump(tool))
    field = sdk.VERDICT_RULES[verdict.outcome].text_field
    return str(getattr(verdict, field)) if field else ""
