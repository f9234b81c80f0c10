"""What code that is given on a command line, as with `python -c`, does with secrets."""

import re
from collections.abc import Iterator

from hook_bridge import Command
from hook_bridge_guards.calls.code import Code, inline_text
from hook_bridge_guards.calls.inputs import input_of, values_after
from hook_bridge_guards.regex import Regex
from hook_bridge_guards.secrets import fetched, filters
from hook_bridge_guards.secrets.setting_names import is_secret_name, may_hold_secret
from hook_bridge_guards.targets.places import path_of

_MAX_ARGUMENTS = 400
_MAX_CALLS = 200

_PRINTS = Regex(
    r"\b(?:p?print(?:f|ln|_r)?|console\.\w+|std(?:out|err)\.write|puts|pp?(?=[ (]+[A-Z])|say|echo"
    r"|var_dump|json\.dump|IO\.inspect|readfile)\b"
)
_SENDS = Regex(
    r"\b(?:(?:requests|httpx|axios)\.(?:post|put|patch)|urlopen|Request|fetch|sendall)\b"
)
_SIGNS_IN = Regex(
    r"\b(?:headers|auth|cert|api_?[kK]ey|password|token|env)\s*[=:]\s*"
    r"(?:\{(?:[^{}]|\{[^{}]*\})*\}|\([^)]*\)|[^,]+)"
)
_ENV = (
    r"(?:\b(?:environ|ENVIRON|getenv|get_env|(?:process|Bun|Deno)\.env)"
    r"""|(?<![\w"])[$%]?_?ENV|\$_SERVER)\b"""
)
_ONE_VARIABLE = Regex(_ENV + r"""(?:(?:\.get|\.fetch)?[(\[{]\s*["']?|\??\.)(\w+)["']?[)\]}]?""")
_ALL_VARIABLES = Regex(
    _ENV + r"(?:\(\)|\.(?:values|copy|to_h|to_a|inspect|toObject)\b|(?![\w.\[({?]))"
)
_EACH_VARIABLE = Regex(rf"{_ENV}\.(?:items|each)\b|entries\({_ENV}|\$ENV\{{\$|environ\[k")
_SETTING = Regex(r"""(?i)(?:settings|config|credentials|creds)(?:\(\))?(?:\.|\[")(\w+)"?\]?""")
_ONLY_TESTED = Regex(
    r"(?:\b(?:bool|len|Boolean|typeof|not|if|in|sorted|list|keys|isset|empty|strlen)[ (]|!)"
    r'[\w.]*(?:\("\w*"\)\.)?\Z'
)
_THEN_TESTED = Regex(
    r"[^,;)\n]{0,6}?\)?\s*(?:is\b|[!=]=|\?(?![?.])|\??\.(?:length|size|nil\?|keys|starts[Ww]ith)"
    r"|\[:[0-8]\]|\??\.(?:slice|substring)\(0, ?[0-8]\))"
)
_OPENS = Regex(
    r"\b(?:open|read\w*|Path|expanduser|expand_path|dotenv_values|file_get_contents|file|foreach"
    r"""|load_file|require)[ (][^"\n]{0,40}"\d+"(?:, *"\d+")?"""
)
_READS_AT_HOME = Regex(r"(?:open|read\w*)\([^;\n]{0,60}?(?:homedir|HOME|Dir\.home)\b")
_ONLY_NAMES = Regex(
    r"""\bkeys\b|split\([^)]*\)\[0\]|\b(?:len|bool|sorted|list)\(|\.length\b|" in |\.includes\("""
    r"""|hexdigest|\b(?:client_email|project_id)\b"""
)
_FILLED_IN = Regex(r"\$ENV\{[^}]{1,80}\}|(?<=[$#]\{)[^}]{1,200}")
_FILLED_IN_BY_PYTHON = Regex(r"(?<=\{)[^{}]{1,200}")


class Program:
    """Inline code, without its comments and the prose in its strings."""

    def __init__(self, text: str) -> None:
        self._code = Code.read(text)
        self._text = re.sub(r'(f?)"(\d+)"', self._telling_part, self._code.outline)
        self._printed = [_SIGNS_IN.sub("", each) for each in self._arguments(_PRINTS)]
        self._sent = [_SIGNS_IN.sub("", each) for each in self._arguments(_SENDS)]

    @classmethod
    def of(cls, command: Command) -> "Program | None":
        script = "".join(command.operands[:1])
        if command.program in filters.AWKS:
            text = script if "ENVIRON" in script else ""
        elif command.program == "jq" and command.has_flag("-n", "--null-input"):
            text = f"print({re.sub(r'(?<![.$a-z])env', '$ENV', script)})"
        elif command.program in ("node", "bun") and command.has_flag("-p", "--print", "-pe"):
            text = f"print({inline_text(command)})"
        elif script.endswith("manage.py"):
            text = "\n".join(values_after(command, "-c", "--command")) or input_of(command)
        else:
            text = inline_text(command)
        return cls(text) if text else None

    def printed_variable(self) -> str | None:
        """The name of a secret variable or setting that the code prints."""
        text = self._with_values(self._printed)
        for pattern, is_secret in ((_ONE_VARIABLE, may_hold_secret), (_SETTING, is_secret_name)):
            for found in pattern.finditer(text):
                if found[1] != "keys" and is_secret(found[1]) and _is_shown(text, found):
                    return found[1]
        return None

    def prints_stored_secret(self) -> bool:
        """Whether the code prints what it gets from a library for credentials, or from dotenv."""
        text = " ; ".join(self._printed)
        found = fetched.secrets_in(text, self._text, self._code.strings)
        return any(_is_shown(text, each) for each in found)

    def prints_environment(self) -> bool:
        return self._holds_environment(self._printed)

    def sends_environment(self) -> bool:
        return self._holds_environment(self._sent)

    def opened_files(self, command: Command) -> list[str]:
        """The files that the analysis finds, and those in the languages that it does not read."""
        paths = list(command.reads)
        for call in _OPENS.findall(self._code.outline)[:_MAX_CALLS]:
            name, *mode = self._code.strings_in(call)
            if not any(re.fullmatch(r"[wax][bt+]*", each) for each in mode):
                paths.append(path_of(name.removeprefix("<"), command))
        if _READS_AT_HOME.search(self._text):
            hidden = (each for each in self._code.strings if re.fullmatch(r"/?\.[\w./-]+", each))
            paths += (path_of(f"~/{each}", command) for each in hidden)
        return paths

    def prints_data(self) -> bool:
        """Whether the code prints more than fixed text, counts and names."""
        shown = (re.sub(r'"\w*"', "", e) for e in self._printed if not _ONLY_NAMES.search(e))
        return "readfile(" in self._text or any(re.search(r"[A-Za-z_<]", each) for each in shown)

    def sends_data(self) -> bool:
        return any(re.search(r"open\(|read|\b(?:data|body|files)\b", each) for each in self._sent)

    def _holds_environment(self, arguments: list[str]) -> bool:
        if arguments and _EACH_VARIABLE.search(self._text):
            picked = re.findall(r'(?:(?:[Ww]ith|includes)\(|if )"(\w+)"', self._text)
            return not picked or filters.may_name_a_secret(picked)
        text = self._with_values(arguments)
        return any(_is_shown(text, each) for each in _ALL_VARIABLES.finditer(text))

    def _with_values(self, arguments: list[str]) -> str:
        """The arguments, and what the code has assigned to the plain names among them."""
        text = " ; ".join(arguments)
        names = re.finditer(r'(?<![\w."])\w+(?![\w."\[(])', text)
        shown = {each[0] for each in names if _is_shown(text, each)}
        assigned = re.findall(r"(?<![\w.])(\w++) *= *([^;\n]{1,200})", self._text) if shown else []
        is_plain = re.compile(rf"(?:dict\()?[\w.]*?(?:{_ENV})").match
        values = (value for name, value in assigned if name in shown and is_plain(value))
        return " ; ".join([text, *values])

    def _telling_part(self, placeholder: re.Match[str]) -> str:
        """Of a string: all if it is one name, and else the expressions that are filled into it."""
        string = self._code.strings[int(placeholder[2])]
        if re.fullmatch(r"\w*", string):
            return f'"{string}"'
        filled_in = _FILLED_IN_BY_PYTHON if placeholder[1] else _FILLED_IN
        return ", ".join(filled_in.findall(string)).replace("'", '"') or '""'

    def _arguments(self, calls: Regex) -> Iterator[str]:
        """What each such call is given, up to its closing bracket or its statement's end."""
        for call in list(calls.finditer(self._text))[:_MAX_CALLS]:
            rest, depth = self._text[call.end() : call.end() + _MAX_ARGUMENTS], 0
            for sign in re.finditer(r"[();\n]", rest):
                depth += (sign[0] == "(") - (sign[0] == ")")
                if depth <= 0 and (sign[0] != ")" or rest[0] == "("):
                    rest = rest[: sign.start()]
                    break
            yield rest.removeprefix("(")


def _is_shown(text: str, found: re.Match[str]) -> bool:
    before = text[max(found.start() - 50, 0) : found.start()]
    return not _ONLY_TESTED.search(before) and not _THEN_TESTED.match(text, found.end())
