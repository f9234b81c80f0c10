"""Fits the texts of verdicts to a harness, so that none is dropped or cut without a word."""

from hook_bridge import VERDICT_RULES, AddContext, ReplaceOutput, Verdict
from hook_bridge_runner.event.firing import Firing

_MARK = "\n[hook-bridge: {missing:,} more characters were cut, since {title} takes no more.]"
_ROOM_FOR_A_MARK = 1000


def with_useful_replacement(firing: Firing, verdicts: list[Verdict]) -> list[Verdict]:
    """Drop a replacement that changes nothing. Put into one the context that it would displace.

    A replacement has its price: a harness may show it as an error, or leave out an image.
    """
    replacement = next((each for each in verdicts if isinstance(each, ReplaceOutput)), None)
    if replacement is None:
        return verdicts
    if replacement.text == vars(firing.ctx)["output"]:
        return [each for each in verdicts if each is not replacement]
    if not firing.event.replacement.drops_context:
        return verdicts
    texts = [replacement.text, *(each.text for each in verdicts if isinstance(each, AddContext))]
    others = [each for each in verdicts if not isinstance(each, AddContext | ReplaceOutput)]
    return [replacement.model_copy(update={"text": "\n\n".join(filter(None, texts))}), *others]


def within_cap(firing: Firing, verdict: Verdict) -> Verdict:
    """`verdict`, with its text cut and marked if the harness would cut it with no mark."""
    if (cap := firing.event.cuts_unmarked.get(verdict.outcome)) is None:
        return verdict
    field, title = str(VERDICT_RULES[verdict.outcome].text_field), firing.adapter.title
    text: str = getattr(verdict, field)
    if len(data := text.encode(errors="surrogatepass")) <= cap:
        return verdict
    if cap < _ROOM_FOR_A_MARK:
        return verdict.model_copy(update={field: _without_middle(data, cap)})
    kept = _start_of(data, cap - len(_MARK.format(missing=len(text), title=title)))
    mark = _MARK.format(missing=len(text) - len(kept), title=title)
    return verdict.model_copy(update={field: kept + mark})


def _without_middle(data: bytes, cap: int) -> str:
    """Keep the end, which says what to do: the last line, or as much of it as fits."""
    start = max(data.rfind(b"\n"), len(data) - cap * 2 // 3)
    while data[start] & 0xC0 == 0x80:  # inside a character
        start += 1
    ending = b"..." + data[start:]
    return _start_of(data, cap - len(ending)) + ending.decode(errors="surrogatepass")


def _start_of(data: bytes, end: int) -> str:
    while data[end] & 0xC0 == 0x80:  # inside a character
        end -= 1
    return data[:end].decode(errors="surrogatepass")
