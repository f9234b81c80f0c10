"""Runs a piece of JavaScript against the installed SDK."""

import json

from support import node, write


def evaluate(body, given=None):
    """What the body of an async function returns. It has the SDK's names, and `given`."""
    source = f"""
        import {{ readFileSync }} from "node:fs";
        import * as sdk from "hook-bridge-sdk";
        Object.assign(globalThis, sdk, {{ given: JSON.parse(readFileSync(0)) }});
        const thrown = (act) => {{ try {{ act() }} catch (error) {{ return String(error) }} }};
        console.log(JSON.stringify(await (async () => {{ {body} }})()));
    """
    done = node(write("probe.mjs", source), data=given)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
