"""Regenerate the repository that the current folder is the root of."""

import sys
from pathlib import Path

from hook_bridge_codegen.contract import Contract, ContractError
from hook_bridge_codegen.generate import generate, write

try:
    for path in write(Path.cwd(), generate(Contract(Path.cwd() / "contract"))):
        print(path)
except ContractError as error:
    sys.exit(f"contract/{error}")
