"""A hook for every event. It notes what it sees, and gives the verdict that the call names."""

import json
import re
from pathlib import Path

from hook_bridge import (
    Context,
    add_context,
    allow,
    ask,
    defer,
    deny,
    hook,
    keep_going,
    modify,
    replace_output,
    shell,
)

LOG = Path(__file__).with_name("seen.jsonl")


@hook
def probe(ctx: Context):
    with LOG.open("a") as log:
        log.write(json.dumps(ctx.model_dump(mode="json")) + "\n")
    subject = getattr(getattr(ctx, "tool", None), "command", getattr(ctx, "prompt", ""))
    wanted = "".join(re.findall(rf"{ctx.event}-(\w+)", subject))
    words = f"SAID-{ctx.event}-{wanted}"
    if ctx.event in ("stop", "subagent.stop"):
        return defer() if ctx.continued else keep_going(f"{words}keep_going")
    if ctx.event in ("session.start", "subagent.start"):
        return add_context(f"{words}add_context")
    verdicts = {
        "allow": allow(),
        "deny": deny(words),
        "ask": ask(words),
        "modify": modify(shell("touch tool.rewritten")),
        "replace_output": replace_output(words),
        "add_context": add_context(words),
    }
    if ctx.event == "permission.request" and subject.endswith(".or-no"):
        return deny("It came to a prompt, and the user said no.")
    return verdicts.get(wanted, defer())
