"""Says what a step counts as, for the filters and the statistics."""

from collections.abc import Iterator

from hook_bridge_work._generated.records import HookResult, RuleResult, Step

OBJECTIONS = ("deny", "ask", "keep_going", "modify", "replace_output")
HOOK_FAILED, NO_HOOK, OBSERVED = "hook failed", "no hook", "observed"
_GATES = ("tool.before", "permission.request")
_WOULD = {"deny": "would_deny", "ask": "would_ask"}


def is_quiet(result: HookResult) -> bool:
    return result.outcome == "defer" and not (result.reason or result.error or result.rules)


def has_run(step: Step) -> bool:
    """Whether the call is known to have been made, whatever its result."""
    return step.status != "denied" and (
        step.status in ("complete", "failed", "interrupted") or is_reported(step, "tool.after")
    )


def is_reported(step: Step, event: str) -> bool:
    return any(each.startswith(event) for each in step.heard)


def ran_with_no_hook(step: Step) -> bool:
    if step.kind in ("work", "event") or step.scripts or not has_run(step):
        return False
    return not any(each in _GATES for each in (*step.quiet, *(e.event for e in step.hooks)))


def hook_name(label: str) -> str:
    """A hook's file, from a label that may add its function, as in `guard.py (check)`."""
    file, found, _ = label.rpartition(".py (")
    return f"{file}.py" if found else label


def fired(step: Step) -> Iterator[tuple[HookResult, RuleResult]]:
    """The rules that fired. A hook that failed did not, though its failure may have denied."""
    for result in step.hooks:
        if result.error:
            continue
        yield from ((result, each) for each in result.rules)
        if result.outcome in OBJECTIONS and all(each.observed for each in result.rules):
            yield result, RuleResult(id=hook_name(result.hook), outcome=result.outcome)


def marks(step: Step) -> set[str]:
    """The marks under which the filters find a step."""
    found = {HOOK_FAILED for each in step.hooks if each.error}
    if ran_with_no_hook(step):
        found.add(NO_HOOK)
    for result, rule in fired(step):
        found |= {f"rule {rule.id}", f"rule {hook_name(result.hook)}"}
        if rule.observed:
            found.add(OBSERVED)
    return found


def counts(step: Step) -> set[tuple[str, str]]:
    """Each topic and key whose total the step adds one to."""
    found = {("status", step.status), ("class", step.work_class)}
    found |= {(HOOK_FAILED, each.hook) for each in step.hooks if each.error}
    if ran_with_no_hook(step):
        found.add((NO_HOOK, step.name))
    for _, rule in fired(step):
        found |= {(topic, rule.id) for topic in _rule_topics(step, rule)}
    return found


def _rule_topics(step: Step, rule: RuleResult) -> list[str]:
    """The fields of RuleStats that a verdict adds to."""
    if rule.observed:
        return ["fired", *filter(None, [_WOULD.get(rule.outcome)])]
    if rule.outcome == "ask" and step.approval == "used":  # the held step has counted this ask
        return []
    if rule.outcome == "ask" and step.approval:
        return ["fired", "asked", *{step.approval} & {"approved", "refused"}]
    return ["fired", "denied"] if rule.outcome == "deny" else ["fired"]
