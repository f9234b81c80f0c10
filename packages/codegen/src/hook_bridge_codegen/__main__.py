"""Regenerate the repository that the current folder is the root of."""

import sys
from pathlib import Path

from hook_bridge_codegen import node_tools
from hook_bridge_codegen.contract import Contract, ContractError
from hook_bridge_codegen.generate import generate, generate_with_node, write

contract, has_node = Contract(Path.cwd() / "contract"), node_tools.available()
try:
    files = generate(contract) | (generate_with_node(contract) if has_node else {})
except ContractError as error:
    sys.exit(f"contract/{error}")
for path in write(Path.cwd(), files):
    print(path)
if not has_node:
    print(f"The TypeScript types were left as they are: that {node_tools.MISSING}", file=sys.stderr)
