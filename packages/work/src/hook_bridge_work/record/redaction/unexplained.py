"""Finds the words that could be credentials, because nothing else explains them."""

import re
from collections.abc import Iterator

from hook_bridge_work.record.redaction.expected import (
    A_NAME,
    A_THING,
    AN_ID,
    NOTHING,
    TEXT,
    Expected,
    expected_after,
    is_collection,
    is_in_doubt,
    speaks_of_secrets,
)
from hook_bridge_work.record.redaction.marks import MASKS
from hook_bridge_work.record.redaction.shapes import (
    FORMS,
    is_explained,
    is_made_as,
    looks_like_a_file,
)
from hook_bridge_work.record.redaction.vocabulary import WORDS, is_common

Span = tuple[int, int]


_IN_CODE = A_NAME._replace(mixed=10)
_LEAD = 120
"""How far back from a value its name is looked for."""

_CHUNK = re.compile(r"""[^\s'"`]+""")
_FIELD = re.compile(r"[^=,;:(){}\[\]<>|&?]+")
_ESCAPE = re.compile(r"(?<!\\)\\++(?:[bnrt]|033|x1b)|%[23][\dA-F]")
_WINDOWS_PATH = re.compile(r"(?:[A-Za-z]:|[.~%]|\$env:\w+)\\|^[\w.-]+(?:\\[\w.*-]+)+\.\w{1,6}$")
_VARIABLE = re.compile(r"\$(?:env:)?(?:\{[#!]?\w+|[A-Z_][A-Z\d_]*+(?![a-z]))")
_LONG_FLAG = re.compile(r"--\d?[a-z][a-z\d]*+(?:[-._][a-z\d]++|[A-Z][a-z]++)*+")
_CLUSTER = re.compile(r"-(?:[A-Za-z]{1,5}|[A-Za-z]{0,3}\d{1,5}[A-Za-z]?)")
_LABEL = re.compile(
    r"""(?<![\w.-])([\w.-]++)[\\"'\]]*+\s*+([=:<>!~]++|(?i:i?like|in)\b)"""
    r"""(?:\s*+\{?["']?(?:[SN]["']:|\w++\())?"""
    r"""(?:\s*+[\[(]["'](?:[^\s"',]++["'],\s?["'])++|[\s\\"'\[(%]*+)$"""
)
"""The name before a value, in a setting, JSON, code or a query."""
_LABEL_OF_A_PAIR = re.compile(r"(?i)(?:sha\d*|commit|digest|[_-]id)$")
_INTRODUCES_A_SECRET = re.compile(r"(?i)pass|pw|secret|token|key\b|cred|login|\b(?:pin|code)\b")
_LATER_ARGUMENT = re.compile(r""",\s*b?\\?["']$""")
"""As the password is in `connect("host", "user", "password")`."""
_READER = re.compile(r"""\b(?:from_pretrained|(?:load|read)_\w+|require|open|ObjectId)\(\\?["']$""")
_UP_TO_A_HOST = re.compile(r"[^@]{1,300}+@(?!sha256)")
"""The rest of `me:password@db`."""
_IMAGE = re.compile(r"(?<![\w/@.-])[\w-]++(?:\.[\w-]++)++(?:/[\w-]++)++:$")
_STRING = re.compile(r"""'[^']*+'?|"[^"]*+"?|`[^`]*+`?|\$\$.*|%[qQw]\W.*""")
_ONE_DASH_FLAG = re.compile(r"-(?![pPSG])[A-Za-z][A-Za-z][A-Za-z._-]{2,60}")
_URL = re.compile(
    r"(?:[a-z][a-z\d+.-]{1,20}://(?:[^?#]{0,300}@(?=[a-z][\w-]*+[.:]))?"
    r"|^(?=(?:localhost|127\.0\.0\.1)?:\d++/))([\w.-]*)"
)
_STORAGE = re.compile(r"(?:s3a?|gs|abfss?|wasbs?|hdfs|dbfs|file|oci|docker|op)://")
_SEGMENT = re.compile(r"[^/]+")
_NUMBERS = re.compile(r"^[\d.-]{1,12}(?![\w-])|%[\dA-F]{2}")
_CODE_HOST = re.compile(
    r"(?:^|\.)(?:github|githubusercontent|gitlab|bitbucket)\.\w+$|(?:^|\.)(?:s3|sqs)\.[\w.-]*amazonaws\.com$"
)
_NEXT_SETTING = re.compile(
    r"[&,;](?=[A-Za-z_][a-z_.-]{2,}=)|@(?=[a-z][\w-]*+\.\w|\d+\.\d+\.|tcp\()"
)


def unexplained(text: str, expected: Expected) -> Iterator[Span]:
    """Where the text has something that could be a credential."""
    if "[" in text:
        text = MASKS.sub(_blank, text)
    if ("\\" in text or "%" in text) and not _WINDOWS_PATH.search(text):
        text = _ESCAPE.sub(_blank, text)
    if "$" in text:
        text = _VARIABLE.sub(lambda found: "$".ljust(len(found[0]), "_"), text)
    text = FORMS.sub(lambda found: "x".ljust(len(found[0]), "_"), text)
    for chunk in _CHUNK.finditer(text):
        if chunk[0] not in WORDS:
            lead = text[max(chunk.start() - _LEAD, 0) : chunk.start()]
            for start, end in _in_chunk(chunk[0], lead, expected):
                yield chunk.start() + start, chunk.start() + end


def unexplained_in_code(code: str, expected: Expected) -> Iterator[Span]:
    """As `unexplained`, but outside its strings a program may have any name."""
    strings = bytearray(len(code))
    for found in _STRING.finditer(code):
        strings[found.start() : found.end()] = b"\1" * len(found[0])
    for start, end in unexplained(code, expected):
        if any(strings[start:end]) or not is_made_as(code[start:end], _IN_CODE):
            yield start, end


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def is_file(text: str) -> bool:
    """Whether a text is plainly the name of a file."""
    return looks_like_a_file(text) and " " not in text and not any(unexplained(text, NOTHING))


def random_in_url(url: str) -> Iterator[Span]:
    """As `unexplained`, but the path of a page may have any words and numbers."""
    found = _URL.match(url)
    path_end = len(url.partition("?")[0].partition("#")[0])
    if found and not _CODE_HOST.search(found[1]):
        for segment in _SEGMENT.finditer(url, found.end(), path_end):
            if not is_made_as(_NUMBERS.sub("", segment[0]), Expected(names=True)):
                yield segment.span()
    for start, end in unexplained(url[path_end:], Expected(labels=False)):
        yield path_end + start, path_end + end


def _in_chunk(chunk: str, lead: str, expected: Expected) -> Iterator[Span]:
    """A password may hold any punctuation, so a mask runs on to where something else starts."""
    done = sure_up_to = 0
    url = _URL.search(chunk) if ":" in chunk and "/" in chunk else None
    for field in _FIELD.finditer(chunk):
        start, text = field.start(), field[0]
        if start < done:
            continue
        before = (lead + chunk[max(start - _LEAD, 0) : start])[-_LEAD:]
        after = chunk[field.end() : field.end() + 2]
        if before.endswith(":") and _UP_TO_A_HOST.match(chunk, start):
            expected = expected.without_names()
        if text in WORDS:
            skip = None
        elif url and start >= url.start() and not (before.endswith("=") and start > url.end()):
            skip = _explained_of_url(field, url)
        else:
            here = TEXT if url and start > url.end() else expected
            skip = _explained_of(text, _expected_between(before, after, here))
        if skip is None:
            if len(text) > 3 or text.lower() in WORDS or not start:
                sure_up_to = field.end() + 1
            continue
        following = _NEXT_SETTING.search(chunk, start + skip + 1)
        done = following.start() if following else len(chunk.rstrip("),;"))
        yield start + skip if skip else min(start, sure_up_to), done
        sure_up_to = done + 1


def _expected_between(before: str, after: str, expected: Expected) -> Expected:
    """What the text around a field explains of it."""
    is_member = before.endswith("::") and (expected.names or expected.words)
    if is_member or after == ":/":  # or a host
        return expected._replace(names=True)
    if after[:1] == "=" and after != "==" and len(after) == 2:  # the name of a setting
        return expected._replace(names=True, identifiers=True)
    if not before:
        return expected
    label = _LABEL.search(before) if expected.labels else None
    if label and label[2] == "=" and expected.identifiers and not is_in_doubt(label[1]):
        expected = expected._replace(words=True)
    if expected.words and (
        _INTRODUCES_A_SECRET.search(before[-24:]) or _LATER_ARGUMENT.search(before[-6:])
    ):
        expected = expected._replace(words=False)
    if (reader := _READER.search(before[-40:])) and not speaks_of_secrets(reader[0]):
        return A_THING
    if before.endswith(":") and before[-2:-1] not in "\"'":  # `service:` may be a user's name
        if _LABEL_OF_A_PAIR.search(before[:-1]) or _IMAGE.search(before):
            return A_THING
        is_part = expected.mixed and label and not is_in_doubt(label[1])
        return expected if is_part else expected.without_names()._replace(words=False)
    if label:
        is_within_secret = "{" in label.string[label.start() - 2 :][:2] and speaks_of_secrets(
            before[max(label.start() - 16, 0) : label.start()]
        )
        if is_within_secret or (label[1], label[2]) == ("user", ":"):
            return expected.without_names()
        is_its_flag = label[1].startswith("--") and label.start() == 0
        return expected if is_its_flag else expected_after(label[1], expected.without_names())
    if before.endswith((",", "[", "(", "=")) and not expected.mixed:
        return expected.without_names()
    return expected


def _explained_of_url(field: re.Match[str], url: re.Match[str]) -> int | None:
    """The path of a URL is no file's: that of a webhook is its credential."""
    has_files = bool(_CODE_HOST.search(url[1]) or _STORAGE.match(url[0]))
    is_path = field.string.find("?", url.end(), min(field.start(), url.end() + 2000)) < 0
    at, sure_up_to, previous = 0, 0, ""
    for segment in field[0].split("/"):
        start = field.start() + at
        if start == url.start() and field.string.startswith("://", field.end()):
            expected = A_THING
        elif start <= url.end():
            is_host = start + len(segment) >= url.end()
            is_plain = is_host and is_made_as(segment.rpartition("@")[0], A_NAME)
            expected = A_THING if is_plain else NOTHING
        elif not is_path:
            expected = TEXT
        elif has_files:
            expected = A_THING
        elif is_in_doubt(previous):
            expected = Expected(identifiers=True)
        else:
            expected = AN_ID if is_collection(previous) else TEXT
        if not is_made_as(segment, expected):
            return sure_up_to
        at, previous = at + len(segment) + 1, segment
        if expected is A_THING or (not segment and at <= 2) or is_common(segment):
            sure_up_to = at
    return None


def _explained_of(field: str, expected: Expected) -> int | None:
    """None if the whole field is explained. Otherwise, how much of its start may stay."""
    if field[0] == "-":
        if _CLUSTER.fullmatch(field) or (len(field) < 60 and _LONG_FLAG.fullmatch(field)):
            return None
        if _ONE_DASH_FLAG.fullmatch(field) and is_made_as(field[1:], TEXT):
            return None
        is_attached = field[1:2] != "p" and is_explained(field[2:], expected)
        return None if is_attached or is_explained(field[1:], NOTHING) else 2
    return None if is_explained(field, expected) else 0
