"""The secrets that can be told by their looks: tokens, private keys and passwords in URLs."""

import re
from collections.abc import Iterator

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.targets.names import word_set

Span = tuple[int, int]

_RUN = 20
"""Every token has a run of this many letters, digits, `_` and `-`."""
_RUN_PATTERN = Regex(rf"[A-Za-z\d_-]{{{_RUN}}}", re.ASCII)
_RUNS_ONLY = bytes(
    ord("x") if chr(code).isalnum() or chr(code) in "_-" else ord(" ") for code in range(256)
)
_BEFORE_RUN = 8  # room for a prefix that ends in a dot, such as `ya29.`

# Each key lists prefixes, and its value is a pattern for what follows them.
_TOKENS = {
    "ghp_ gho_ ghu_ ghs_ ghr_ npm_ hf_ gsk_ r8_": r"[A-Za-z\d]{30,}",
    "github_pat_ dckr_pat_ lin_api_ sb_secret_": r"[\w-]{22,}",
    "pscale_tkn_ pscale_pw_ sntrys_ sntryu_": r"[\w-]{22,}",
    "glpat- glrt- gldt- glptt-": r"[\w-]{20,}(?:\.[\w-]{2,})*",
    "sk-": r"(?=[\w-]{0,60}?[A-Za-z\d]{16})[\w-]{20,}",
    "sk_live_ sk_test_ rk_live_ rk_test_ whsec_": r"[A-Za-z\d+/]{16,}=*",
    "xoxb- xoxp- xoxa- xoxs- xoxe- xapp-": r"\d[\w-]{15,}",
    "AKIA ASIA": r"[A-Z\d]{16}(?![A-Za-z\d])",
    "AIza": r"[\w-]{35,}",
    "GOCSPX- tskey- PMAK- NRAK- xai- pplx- nvapi- xkeysib-": r"[\w-]{24,}",
    "ya29. hvs. hvb. dp.pt. dp.st.": r"[\w-]{20,}[\w.-]*",
    "SG.": r"[\w-]{20,}\.[\w-]{20,}",
    "pypi-": r"Ag[\w-]{30,}",
    "dop_v1_ doo_v1_ shpat_ shpss_ shpca_ sbp_ dapi rubygems_ pul-": r"[a-f\d]{32,}",
    "glsa_ glc_ nfp_ figd_ ntn_ ATATT": r"[\w=-]{30,}",
    "AGE-SECRET-KEY-": r"[A-Z\d]{40,}",
    "eyJ": r"[\w-]{10,}+\.eyJ[\w-]{4,}+\.[\w-]{8,}",
}
# The prefix comes first in each pattern, so that `re` can skip to it. A run that is no token
# is matched too, so that it is not tried again from each prefix within it.
_BY_PREFIX = {
    prefix: Regex(rf"{re.escape(prefix)}(?:({rest})|[\w-]*+)", re.ASCII)
    for prefixes, rest in _TOKENS.items()
    for prefix in prefixes.split()
}
_AWS_SECRET = r"""["']?[ \t]*[=:][ \t]*["']?([A-Za-z\d+/]{40})(?![\w+/])"""
# These have no prefix, and are known by what stands before them. A key is a piece of that.
_BY_SURROUNDINGS = {
    **{
        name: Regex(name + _AWS_SECRET)
        for name in ("secret_access_key", "SECRET_ACCESS_KEY", "SecretAccessKey")
    },
    "hooks.slack.com/": Regex(r"hooks\.slack\.com/\w+/\w+/\w+/(\w{20,})"),
    ".com/api/webhooks/": Regex(r"\.com/api/webhooks/\d+/([\w-]{40,})"),
}
_URL_PASSWORD = Regex(r"""://([^\s:/@"'<>]{0,200}+):([^\s/"'<>`]{1,300})@(?=[\w\[$])""")
_KEY_START = Regex(r"""PRIVATE KEY(?: BLOCK)?-----(?=[\s\w\\]|["'][ ,+]*\r?\n)""")
_KEY_TEXT = Regex(
    r"(?:(?<=\\n)|(?<![\w+/\\.]))"
    r"(?:[A-Za-z\d+/]{20,}+={0,2}+(?![.:\w-])|[A-Za-z\d+/]++={0,2}+(?=(?:\r?\n|\\n).{0,80}?-----END))"
)
_LONG_KEY_TEXT = Regex(r"(?<!\\)[A-Za-z\d+/]{40,}+={0,2}")
_BASE64_ONLY = bytes(
    ord("x") if chr(code).isalnum() or chr(code) in "+/" else ord(" ") for code in range(256)
)
_RUN_OF_A_KEY = b"x" * 40
_MAX_KEY = 16_000
_PLACEHOLDER = Regex(
    r"(?i)\$\{.*\}|\$\(.*\)|(?-i:\$[A-Z_]+|\$[a-z_]+)|<.*>|\{.*\}|#\{.*\}|%\(?\w*\)?s|%\w+%|\[.*\]|[x*.-]+"
    r"|todo|tbd|your[\w -]*|op://.*|ENC\[.*"
)
_SAMPLE_PASSWORDS = word_set(
    "password pass passwd pwd pw secret changeme example test postgres root guest admin token "
    "mypassword dev bar"
)


def is_placeholder(value: str) -> bool:
    """Whether a value only stands for a secret, as `${TOKEN}` and `<your key>` do."""
    return bool(_PLACEHOLDER.fullmatch(value))


def url_passwords(text: str) -> Iterator[tuple[str, str]]:
    """The user and the password of each URL that has both."""
    return ((found[1], found[2]) for found in _URL_PASSWORD.finditer(text))


def long_runs(text: str) -> str:
    """The parts of a text that could be tokens. They are few, and so are quick to search."""
    marks = text.encode("ascii", "replace").translate(_RUNS_ONLY) + b" "
    run, parts, end = b"x" * _RUN, [], 0
    while (start := marks.find(run, end)) >= 0:
        end = marks.find(b" ", start)
        parts.append(text[max(start - _BEFORE_RUN, 0) : end])
    return " ".join(dict.fromkeys(parts))


def may_hold(runs: str, value: str) -> bool:
    """False if the text whose `long_runs` are given cannot hold `value`."""
    run = _RUN_PATTERN.search(value)
    return run is None or run[0] in runs


def spans(text: str, runs: str) -> Iterator[Span]:
    """Where the text holds a secret of a known shape. `runs` are its `long_runs`."""
    yield from _tokens(text, runs)
    if "PRIVATE KEY" in text:
        yield from _private_keys(text)
    if "@" in text:
        for found in _URL_PASSWORD.finditer(text):
            user, password = found.groups()
            is_sample = password == user or password.lower() in _SAMPLE_PASSWORDS
            if not is_sample and not is_placeholder(password):
                yield found.span(2)


def _tokens(text: str, runs: str) -> Iterator[Span]:
    for prefix, pattern in _BY_PREFIX.items():
        if prefix[-1] in runs and prefix in runs:
            for found in pattern.finditer(text):
                if found[1] and _starts_a_word(text, found.start()) and _is_real(found[1]):
                    yield found.span()
    for piece, pattern in _BY_SURROUNDINGS.items():
        if piece in text:
            yield from (each.span(1) for each in pattern.finditer(text) if _is_real(each[1]))


def _starts_a_word(text: str, at: int) -> bool:
    """Also after an escape, as in `\\n`, `%3D` and a terminal's colours."""
    before = text[max(at - 12, 0) : at]
    return not before[-1:].isalnum() or bool(re.search(r"(\\[nrt]|%\w\w|\[[\d;]*[mK])\Z", before))


def _is_real(body: str) -> bool:
    """False for a sample from a manual, and for a name made of plain words."""
    is_words = re.fullmatch(r"[a-z]+(?:[_.-]+[a-z]+)+|[A-Z]+(?:_[A-Z]+)+|[xX0*_-]+", body)
    return not is_words and "EXAMPLE" not in body


def _private_keys(text: str) -> Iterator[Span]:
    """The lines of each key, one by one, since a search or a reader may have numbered them."""
    done = next_end = 0
    marks = text.encode("ascii", "replace").translate(_BASE64_ONLY)
    for start in _KEY_START.finditer(text):
        if "BEGIN" in text[max(start.start() - 20, 0) : start.start()]:
            first, limit = max(start.end(), done), start.end() + _MAX_KEY
            if 0 <= next_end < first:  # many headings with no end must not each cost a search
                next_end = text.find("-----END", first)
            end = next_end if next_end < limit else -1
            done = min(limit, len(text)) if end < 0 else end
            if _RUN_OF_A_KEY in marks[first : min(first + 400, done)]:
                pattern = _LONG_KEY_TEXT if end < 0 else _KEY_TEXT
                yield from (each.span() for each in pattern.finditer(text, first, done + 8))
            else:
                done = first  # the heading alone, as in code that reads keys
