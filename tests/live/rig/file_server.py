"""An MCP server on standard input, whose one tool gives a file's text in the form asked for."""

import json
import sys
from pathlib import Path

COMMAND = {"command": sys.executable, "args": [__file__]}
"""How most harnesses' settings start this server."""
TEXT = {"type": "string"}
TOOL = {
    "name": "show",
    "description": "Show a file.",
    "inputSchema": {"type": "object", "properties": {"path": TEXT, "form": TEXT}},
}


def show(path, form):
    text = Path(path).read_text()
    plain, other = {"type": "text", "text": text}, {"type": "text", "text": "Here it is."}
    resource = {"type": "resource", "resource": {"uri": "demo://file", "text": text}}
    return {
        "text": {"content": [plain]},
        "error": {"content": [plain], "isError": True},
        "resource": {"content": [other, resource]},
        "structure": {"content": [other], "structuredContent": {"file": text}},
    }[form]


def answer(method, params):
    if method == "initialize":
        about = {"serverInfo": {"name": "demo", "version": "1"}, "capabilities": {"tools": {}}}
        return {"result": about | {"protocolVersion": params["protocolVersion"]}}
    if method == "tools/list":
        return {"result": {"tools": [TOOL]}}
    if method == "tools/call":
        return {"result": show(**params["arguments"])}
    return {"error": {"code": -32601, "message": "no such method"}}


if __name__ == "__main__":
    for message in map(json.loads, sys.stdin):
        if "id" in message:
            reply = answer(message["method"], message.get("params"))
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)
