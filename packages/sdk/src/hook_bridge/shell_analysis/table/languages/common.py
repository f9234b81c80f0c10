"""The forms that the tools of several languages share."""

from hook_bridge.shell_analysis.forms import (
    ALL,
    CHECK,
    INSTALL,
    NETWORK,
    READ,
    WRITE,
    Form,
)

PACKAGES = Form(INSTALL, text=ALL, files="-r --requirement -e")
LISTS = Form(READ, text=ALL)
ASKS = Form(NETWORK, text=ALL)
LINTER = Form(CHECK, when={"--fix --write --apply --fix-only": WRITE})
FORMATTER = Form(
    WRITE,
    when={
        "--check --check-only --diff --dry-run --verify-no-changes --set-exit-if-changed"
        " --check-formatted": CHECK
    },
)
IN_PLACE = Form(CHECK, when={"-w --write -i --in-place": WRITE})
SCRIPT = Form(tasks="", text=ALL)
