"""The HTTP requests that a command or its inline code would send."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote_plus

from hook_bridge import Command
from hook_bridge_guards.calls.code import Code
from hook_bridge_guards.calls.inputs import input_of, values_after
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import word_set

HTTPIE = word_set("http https xh xhs curlie")
WEB_CMDLETS = word_set("invoke-webrequest invoke-restmethod")
_CURL_BODY = ("-d", "--data", "--data-raw", "--data-binary", "--data-urlencode", "--json")
_CURL_UPLOAD = ("-F", "--form", "-T", "--upload-file")
_METHODS = word_set("GET POST PUT PATCH DELETE HEAD OPTIONS")
_URL = Regex(r"(?s)(?:\w+://)?(?:[^/@]*@)?([^/?]*)([^?]*)\??(.*)")
_DELETES = Regex(r'\b(?:requests|httpx|axios|got|ky|session|client)\.delete\(\s*f?("\d+")')


class Request(NamedTuple):
    method: str
    host: str
    """In lower case, with its port. It may be a variable, such as `$es_url`."""
    path: tuple[str, ...]
    query: str
    body: str


def requests_of(command: Command) -> Iterator[Request]:
    name = command.names[-1] if command.program else ""
    if name in ("curl", "wget", "awscurl"):
        bodies = values_after(command, *_CURL_BODY, "--post-data", "--body-data")
        body = "\n".join(input_of(command) if each == "@-" else each for each in bodies)
        methods = values_after(command, "-X", "--request", "--method")
        sends = bodies or (name != "wget" and command.has_flag(*_CURL_UPLOAD))
        method = methods[-1] if methods else "POST" if sends else "GET"
        for url in (*command.operands, *command.flag_values("--url")):
            if url not in bodies and url not in methods:
                yield _request(method, url, body)
    elif command.program in WEB_CMDLETS:
        body = "\n".join(command.flag_values("-Body"))
        method = "".join(command.flag_values("-Method", "-CustomMethod")[-1:]) or "GET"
        yield from (_request(method, url, body) for url in command.flag_values("-Uri"))
    elif name in HTTPIE:
        words = command.operands
        at = next((at for at, word in enumerate(words) if word.upper() in _METHODS), -1)
        if rest := words[at + 1 :]:
            body = "\n".join([*rest[1:], input_of(command)])
            yield _request(words[at] if at >= 0 else "GET", rest[0], body)


def requests_in(code: Code) -> Iterator[Request]:
    """The DELETE requests that a program spells out."""
    urls = [url for call in _DELETES.findall(code.outline) for url in code.strings_in(call)]
    if "DELETE" in code.strings and re.search(r"\b(fetch|[Rr]equest)\(", code.outline):
        urls += [each for each in code.strings if each.startswith("http")]
    return (_request("DELETE", url, "") for url in urls)


def _request(method: str, url: str, body: str) -> Request:
    parts = _URL.fullmatch(url)
    assert parts  # every part of the pattern may be empty
    path = tuple(filter(None, parts[2].split("/")))
    return Request(method.upper(), parts[1].lower(), path, unquote_plus(parts[3]), body)
