"""Rewrites the generated files. Run it from the repository's root."""

import sys
from pathlib import Path

from hook_bridge_codegen import node_tools
from hook_bridge_codegen.contract import Contract, ContractError
from hook_bridge_codegen.generate import generate_from_sdk, generate_sdk, generate_with_node, write

contract, has_node = Contract(Path.cwd() / "contract"), node_tools.available()
try:
    files = generate_sdk(contract)
    changed = write(Path.cwd(), files, prune=False)  # first, because the next step imports the SDK
    files |= generate_from_sdk(contract) | (generate_with_node(contract) if has_node else {})
except ContractError as error:
    sys.exit(f"contract/{error}")
for path in changed + write(Path.cwd(), files):
    print(path)
if not has_node:
    print(f"The TypeScript types were left as they are: that {node_tools.MISSING}", file=sys.stderr)
