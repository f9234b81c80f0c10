"""An MCP server on standard input, whose one tool asks the user a question."""

import json
import sys

SCHEMA = {"type": "object", "properties": {"colour": {"type": "string"}}}


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def serve():
    call = None
    for message in map(json.loads, sys.stdin):
        match message.get("method"):
            case "initialize":
                about = {"serverInfo": {"name": "demo", "version": "1"}}
                version = {"protocolVersion": message["params"]["protocolVersion"]}
                send(id=message["id"], result={"capabilities": {"tools": {}}} | about | version)
            case "tools/list":
                send(id=message["id"], result={"tools": [{"name": "ask", "inputSchema": SCHEMA}]})
            case "tools/call":
                call = message["id"]
                question = {"message": "Which colour?", "requestedSchema": SCHEMA}
                send(id="question", method="elicitation/create", params=question)
            case None:
                send(id=call, result={"content": [{"type": "text", "text": "asked"}]})
            case _ if "id" in message:
                send(id=message["id"], error={"code": -32601, "message": "no such method"})


if __name__ == "__main__":
    serve()
