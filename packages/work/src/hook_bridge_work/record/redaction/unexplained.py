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
from hook_bridge_work.record.redaction.vocabulary import WORDS, is_common, is_compound

Span = tuple[int, int]


_IN_A_PATH = Expected(names=True, ids=True)
_IN_A_FILE = _IN_A_PATH._replace(mixed=12)
_IN_CODE = A_NAME._replace(mixed=10)
_LEAD = 120
"""How far back from a value its name is looked for."""

_CHUNK = re.compile(r"""[^\s'"`]+""")
_FIELD = re.compile(r"[^=,;:(){}\[\]<>|&?]+")
_ATOM = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_ESCAPE = re.compile(r"(?<!\\)\\++(?:[bnrt]|033|x1b)|%[23][\dA-F]")
_WINDOWS_PATH = re.compile(r"(?:[A-Za-z]:|[.~%]|\$env:\w+)\\|^[\w.-]+(?:\\[\w.*-]+)+\.\w{1,6}$")
_VARIABLE = re.compile(r"\$(?:env:)?(?:\{[#!]?\w+|[A-Z_][A-Z\d_]*+(?![a-z]))")
_SHORT = re.compile(
    r"[a-z]{1,3}\d{0,2}|[A-Z]{1,3}\d{0,4}|[A-Z][a-z]{1,2}|[a-z][A-Z]|[a-z]\d{1,4}|\d{1,5}|\d{1,2}0{3,}"
    r"|\d{1,4}(?:[a-zA-Z]{1,2}|[KMG]iB|min|days?)\d{0,2}|\d{1,4}x\d{1,4}|X+"
    r"|0x[a-f\d]{1,10}|v\d[a-z]"
    r"|20\d\d[01]\d[0-3]\d(?:T?[0-2]\d[0-5]\d(?:\d\d)?Z?)?|1[5-9]\d{8}(?:\d{3})?|\d\dT\d\d|\d{1,6}Z"
)
_ID = re.compile(r"[a-f\d]+|[A-F\d]+")
_RARE_WORD = re.compile(r"[^\W\d_][^\W\dA-Z_]{3,10}|[A-Z]{4,8}")
_SHORT_HASH = re.compile(r"(?![a-f]*+\d*+$)[a-f\d]{7,12}")
_UUID = re.compile(r"(?i)[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}")
_IN_HUMPS = re.compile(r"(?:[a-z]+|[A-Z]+(?![a-z])|(?=[A-Z]))(?:[A-Z]+[a-z]{2,}+)*+[A-Z]*+")
_DRESSED_UP = re.compile(
    r"^[A-Z][a-z]{3,}[@#$%*_.-]?\d+\W*$|[A-Za-z\d][!#^][A-Za-z\d]*\d|\d[A-Za-z]*[!#]$|\w[$@]{2}"
    r"|[A-Za-z][@$*]\d{3,}(?!\w|\.\d)|^(?i:pass[a-z]*|secret|admin|root)\d+$"
)
_LONG_FLAG = re.compile(r"--\d?[a-z][a-z\d]*+(?:[-._][a-z\d]++|[A-Z][a-z]++)*+")
_CLUSTER = re.compile(r"-(?:[A-Za-z]{1,5}|[A-Za-z]{0,3}\d{1,5}[A-Za-z]?)")
_FILE_OR_HOST = re.compile(
    r"\.(?:[a-z][a-z\d]{0,2}|json|ya?ml|toml|html|lock|java|conf|scss|less|jpeg|webp|webm|dart|test"
    r"|xlsx|docx|pptx|[aw]sgi|wasm|dump|diff|patch|spec|orig|info|sock|bash|plist|cloud|local|internal|proto|swift|scala|svelte|gradle|service|properties"
    r"|csproj|gemspec|ipynb|jsonl|graphql|sqlite3?|parquet|config|example|tfvars|tfstate|keystore"
    r"|ndjson|avro|onnx|ckpt|gguf|safetensors|xcodeproj|xcworkspace|xcarchive|xcresult|prisma|liquid)$"
)
_PATH = re.compile(r"(?:[~.]{0,2}|\$\w*)[/\\]|\.[a-z]|[\w.*-]+/(?:$|\*|[\w./-]*\.[a-z]{2,12}$)")
_LABEL = re.compile(
    r"""(?<![\w.-])([\w.-]++)[\\"'\]]*+\s*+([=:<>!~]++|(?i:i?like|in)\b)"""
    r"""(?:\s*+\{?["']?(?:[SN]["']:|\w++\())?[\s\\"'\[(%]*+(?:[^\s"',]++["'],\s?["'])*+$"""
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
_ARN = re.compile(r"arn:aws[\w:/.*+=-]*+|\bsha(?:256|384|512)-[\w+/=]{28,}")
_STRING = re.compile(r"""'[^']*+'?|"[^"]*+"?|`[^`]*+`?|\$\$.*|%[qQw]\W.*""")
_ONE_DASH_FLAG = re.compile(r"-(?![pPSG])[A-Za-z][A-Za-z][A-Za-z._-]{2,60}")
_IDENTIFIER = re.compile(r"(?<![\w-])[A-Za-z]++(?:[_-]++[A-Za-z]++)*+(?!\w)")
_POD = re.compile(
    r"(?<=[a-z])(?:-[b-df-hj-np-tv-z2-9]{8,10})?-[b-df-hj-np-tv-z2-9]{5}$|^[a-z]{1,12}-0[a-f\d]{16}$"
)
_REPOSITORY = re.compile(
    r"(?:[a-z\d]{3,6}\.io|(?:github|gitlab|amazonaws)\.com|(?:google\.)?golang\.org"
    r"|gopkg\.in|go\.uber\.org)/|@[a-z-]+/[a-z]"
)
_URL = re.compile(
    r"(?:[a-z][a-z\d+.-]{1,20}://(?:[^?#]{0,300}@(?=[a-z][\w-]*+[.:]))?"
    r"|^(?=(?:localhost|127\.0\.0\.1)?:\d++/))([\w.-]*)"
)
_STORAGE = re.compile(r"(?:s3a?|gs|abfss?|wasbs?|hdfs|dbfs|file|oci|docker|op)://")
_SCALE = re.compile(r"@[234]x(?=\.)")
_USER = re.compile(r"[a-z.+-]{1,30}")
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
    text = _ARN.sub(_blank, text)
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
        if any(strings[start:end]) or not _is_made_as(code[start:end], _IN_CODE):
            yield start, end


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def is_file(text: str) -> bool:
    """Whether a text is plainly the name of a file."""
    looks_so = _PATH.match(text) or _FILE_OR_HOST.search(text)
    return bool(looks_so) and " " not in text and not any(unexplained(text, NOTHING))


def random_in_url(url: str) -> Iterator[Span]:
    """As `unexplained`, but the path of a page may have any words and numbers."""
    found = _URL.match(url)
    path_end = len(url.partition("?")[0].partition("#")[0])
    if found and not _CODE_HOST.search(found[1]):
        for segment in _SEGMENT.finditer(url, found.end(), path_end):
            if not _is_made_as(_NUMBERS.sub("", segment[0]), Expected(names=True)):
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
            is_plain = is_host and _is_made_as(segment.rpartition("@")[0], A_NAME)
            expected = A_THING if is_plain else NOTHING
        elif not is_path:
            expected = TEXT
        elif has_files:
            expected = A_THING
        elif is_in_doubt(previous):
            expected = Expected(identifiers=True)
        else:
            expected = AN_ID if is_collection(previous) else TEXT
        if not _is_made_as(segment, expected):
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
        if _ONE_DASH_FLAG.fullmatch(field) and _is_made_as(field[1:], TEXT):
            return None
        is_attached = field[1:2] != "p" and _is_explained(field[2:], expected)
        return None if is_attached or _is_explained(field[1:], NOTHING) else 2
    return None if _is_explained(field, expected) else 0


def _is_explained(field: str, expected: Expected) -> bool:
    if _is_made_as(field, expected):
        return True
    if not expected.paths:
        return False
    if _PATH.match(field) or _REPOSITORY.match(field):
        return _is_made_as(field, _IN_A_FILE if _FILE_OR_HOST.search(field) else _IN_A_PATH)
    if _FILE_OR_HOST.search(field):
        user, _, rest = _SCALE.sub("", field).rpartition(
            "@"
        )  # a host does not explain what stands before it
        of_user = expected._replace(names=expected.names or bool(_USER.fullmatch(user)))
        return _is_made_as(user, of_user) and _is_made_as(rest, _IN_A_FILE)
    return False


def _is_made_as(field: str, expected: Expected) -> bool:
    if expected is not _IN_A_PATH and not expected.mixed and _DRESSED_UP.search(field[:200]):
        return False
    if len(field) >= 36 and _UUID.search(field):
        if not expected.ids:
            return False
        field = _UUID.sub("", field)
    if expected.identifiers:
        field = _IDENTIFIER.sub(_unless_mostly_common, _POD.sub("", field))
    return all(_is_plain_enough(part, expected) for part in field.split("/"))


def _is_plain_enough(part: str, expected: Expected) -> bool:
    """Several rare words together may be a passphrase."""
    rare = [atom for atom in _ATOM.findall(part) if not _is_plain(atom, expected)]
    if len(rare) == 1 and expected.words:
        return bool(_RARE_WORD.fullmatch(rare[0]) or _SHORT_HASH.fullmatch(rare[0]))
    return not rare


def _unless_mostly_common(identifier: re.Match[str]) -> str:
    """An identifier, or nothing if its words explain it."""
    words = _HUMP.findall(identifier[0])
    rare = [word for word in words if not is_common(word.lower())]
    long = [word for word in rare if len(word) > 3]
    # A random string is full of words of one or two letters, so those explain no long one.
    telling = [word for word in words if len(word) > 2 and word not in rare]
    is_mostly_common = len(long) <= len(telling) and len(words) - len(rare) >= len(words) / 3
    is_wordlike = len(identifier[0]) >= 3 * len(words) and all(len(word) < 12 for word in long)
    return "" if is_mostly_common and is_wordlike else identifier[0]


def _is_plain(atom: str, expected: Expected) -> bool:
    """Judge one run of letters and digits."""
    if len(atom) <= expected.mixed or is_common(atom.lower()) or _SHORT.fullmatch(atom):
        return True
    if expected.ids and _ID.fullmatch(atom):
        return True
    if expected.identifiers and is_compound(atom.lower()):
        return True
    if not atom.isascii():
        return expected.names or (atom.isalpha() and not atom.lower().islower())
    letters = atom.rstrip("0123456789")
    digits = len(atom) - len(letters)
    humps = _HUMP.findall(letters)
    long = [hump.lower() for hump in humps if len(hump) > 3]
    is_wordlike = len(letters) >= 3 * len(humps)
    may_be_numbered = (expected.identifiers or expected.names) and len(humps) == 1
    if long and is_wordlike and digits <= 2 * may_be_numbered and all(map(is_common, long)):
        return True
    if (
        not expected.names
        or (digits and expected is not _IN_A_PATH)
        or max(map(len, humps), default=99) > 24
    ):
        return False
    return bool(_IN_HUMPS.fullmatch(letters)) and is_wordlike
