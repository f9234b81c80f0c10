"""Finds the secrets that inline code gets from a library, such as a cloud's SDK or dotenv."""

import re
from collections.abc import Iterator, Sequence

from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets.setting_names import may_hold_secret
from hook_bridge_guards.targets.names import word_set

_CALL = (
    r"get_?(?:[pP]assword|(?:frozen_)?[cC]redentials|[sS]ecret(?:_?[vV]alue)?|[sS]ession_?[tT]oken"
    r"|[aA]ccess_?[tT]oken|authorization_token)|access_?[sS]ecret_?[vV]ersion|read_secret(?:_version)?"
    r"|read_namespaced_secret|assume_role|create_access_key|generate_db_auth_token|authenticators"
    r"|GetSecretValueCommand|from(?:Ini|SSO|NodeProviderChain)|defaultProvider|auth\.default"
    r"|settings\.DATABASES|dotenv_values|credentials\.(?:config|dig)"
)
# These have other meanings too, so each counts only in code that mentions its library.
_CALLS_OF_A_LIBRARY = {
    "dotenv": r'(?:(?<=dotenv\.)|(?<="dotenv"\)\.))(?:config|parse)',
    "WithDecryption": r"get_parameters?(?:_by_path)?|GetParameters?Command",
    "azure": r"get_?[tT]oken",
    "huggingface": "get_token",
}
_MAY_FETCH = Regex("|".join([_CALL, *_CALLS_OF_A_LIBRARY.values()]))
_ARGUMENTS = r"\((?:[^()]|\([^()]{0,200}+\)){0,300}+\)"
_STEPS = rf"""((?:\??\.\w++|\["\w*+"\]|\[\d\]|{_ARGUMENTS}){{0,12}}+)"""
_BINDING = Regex(r"(?<![\w.])(\w++)(?:, ?\w++| ?\})? *+=(?![=>]) *+([^;\n]{1,300})")
_EACH_VALUE = Regex(r"\bfor \w++, ?(\w++) in ([^;:\n]{1,300})")
_KEEPS_IT = word_set("loads parse dict str repr vars dumps stringify b64decode format pformat")
_HOLDS_IT = word_set(
    "value values data payload parsed parameter parameters secretstring secretbinary decode items"
    " get_frozen_credentials __dict__ to_yaml to_json inspect"
)
_SAMPLE_FILE = Regex(r"\.env\.(example|sample|template|test|dist)")
_MAX_BINDINGS = 50


def secrets_in(printed: str, program: str, strings: Sequence[str]) -> Iterator[re.Match[str]]:
    """Each expression in `printed` that is such a secret, or holds one."""
    whole = " ".join([program, *strings])
    calls = [_CALL, *(call for word, call in _CALLS_OF_A_LIBRARY.items() if word in whole)]
    if not _MAY_FETCH.search(program) or _SAMPLE_FILE.search(whole):
        return
    sources = [rf"\b(?:{'|'.join(calls)})\b"]
    if re.search(sources[0], program):
        sources += (_alone(each) for each in re.findall(r"\.then\(\(?(\w+)\)? ?=>", program)[:1])
    for name, value in (_BINDING.findall(program) + _EACH_VALUE.findall(program))[:_MAX_BINDINGS]:
        if any(_secrets(value, sources)):
            sources.append(_alone(name))
    yield from _secrets(printed, sources)


def _alone(name: str) -> str:
    return rf'(?<![\w."]){name}\b'


def _secrets(text: str, sources: Sequence[str]) -> Iterator[re.Match[str]]:
    """A source, unless the last field that is picked from it is no secret, as `.method` is."""
    for found in re.finditer(f"(?:{'|'.join(sources)}){_STEPS}", text):
        steps = re.sub(r'\.get\(("\w+")\)', r"[\1]", found[1])
        last = "".join(re.findall(r"[A-Za-z_]\w*", re.sub(_ARGUMENTS, "", steps))[-1:])
        holds_it = not last or last.lower() in _HOLDS_IT or may_hold_secret(last)
        if holds_it and _KEEPS_IT.issuperset(_calls_around(text, found.start())):
            yield found


def _calls_around(text: str, at: int) -> list[str]:
    """The functions that are given what stands here. Most only use a secret, as `connect` does."""
    opened: list[str] = []
    for name, bracket in re.findall(r"(?<!\w)(\w*+)([()])", text[max(at - 300, 0) : at]):
        opened = [*opened, name] if bracket == "(" else opened[:-1]
    return [each for each in opened if each]
