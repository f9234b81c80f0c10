"""Send the agent back to work while the tests fail. The runner bounds how often."""

import os
import subprocess

from hook_bridge import StopContext, StopVerdict, defer, hook, keep_going

TESTS = ["pytest", "-q", "-x"]
PASSED = (0, 5)  # pytest exits with 5 when there are no tests


@hook
def until_tests_pass(ctx: StopContext) -> StopVerdict:
    done = subprocess.run(
        TESTS,
        cwd=ctx.project_dir,
        env=os.environ | {"PATH": f"{ctx.project_dir}/.venv/bin:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode not in PASSED:
        return keep_going(f"The tests fail. Fix them, or say why not.\n{done.stdout[-3000:]}")
    return defer()


if __name__ == "__main__":
    until_tests_pass.run()
