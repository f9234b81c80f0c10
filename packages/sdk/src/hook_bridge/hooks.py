"""`Hook`: a function, together with the events that its annotation names."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from types import FunctionType, SimpleNamespace, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from hook_bridge import standalone
from hook_bridge._generated import models
from hook_bridge._generated.events import EVENTS
from hook_bridge._generated.models import Context, Verdict
from hook_bridge.errors import BoundaryError
from hook_bridge.wire import check_verdict

C = TypeVar("C", bound=Context, contravariant=True)
V = TypeVar("V", bound=Verdict | Sequence[Verdict], covariant=True)
T = TypeVar("T")

_EVENT_OF = {event.context: name for name, event in EVENTS.items()}


class Hook(Generic[C, V]):
    """A function from a Context to a Verdict, or to a list of them. Make one with `@hook`."""

    def __init__(self, function: Callable[[C], V | Awaitable[V]]) -> None:
        self._function = function
        self.name: str = getattr(function, "__name__", type(function).__name__)
        self.events: tuple[str, ...] = _events_of(function, self.name)
        """The events that the hook handles, read from the annotation of its parameter."""
        self.__doc__ = function.__doc__

    @property
    def event(self) -> str:
        """The event that this hook handles. A hook that handles several has only `events`."""
        if len(self.events) > 1:
            raise AttributeError(f"{self.name} handles {', '.join(self.events)}: use `events`")
        return self.events[0]

    def __repr__(self) -> str:
        return f"<hook {self.name} on {', '.join(self.events)}>"

    def dispatch(self, ctx: C) -> V:
        """Call the hook in this process, and return its checked answer. Tests use this."""
        if getattr(ctx, "event", None) not in self.events:
            found = getattr(ctx, "event", type(ctx).__name__)
            raise BoundaryError(f"{self.name} handles {', '.join(self.events)}, not {found}")
        answer = self._function(ctx)
        given = _await(answer) if inspect.isawaitable(answer) else answer
        if isinstance(given, list | tuple):
            return cast("V", [check_verdict(each, ctx) for each in given])
        return cast("V", check_verdict(given, ctx))

    def verdicts(self, ctx: C) -> list[Verdict]:
        """As `dispatch`, but always a list, whether the hook returns one verdict or several."""
        answer = self.dispatch(ctx)
        return answer if isinstance(answer, list) else [cast("Verdict", answer)]

    def run(self) -> None:
        """Answer one Context from standard input: see `hook_bridge.run`."""
        standalone.run(self)


def _events_of(function: Callable[..., object], name: str) -> tuple[str, ...]:
    annotation = _first_annotation(function)
    if isinstance(annotation, str):
        # Only this annotation is resolved, and the SDK's names count even where the hook
        # imports them under TYPE_CHECKING.
        names = vars(models) | getattr(inspect.unwrap(function), "__globals__", {})
        holder = SimpleNamespace(__annotations__={"ctx": annotation})
        annotation = get_type_hints(holder, names)["ctx"]
    contexts = _branches(annotation)
    if not all(context in _EVENT_OF for context in contexts):
        raise TypeError(
            f"@hook cannot tell the event of {name}: annotate its parameter with a Context "
            f"type, as in `def {name}(ctx: ToolBeforeContext)`"
        )
    return tuple(_EVENT_OF[context] for context in contexts)


def _first_annotation(function: Callable[..., object]) -> Any:
    """Read a plain function directly, because `inspect.signature` slows an event noticeably."""
    if isinstance(function, FunctionType) and not vars(function) and function.__code__.co_argcount:
        return function.__annotations__.get(function.__code__.co_varnames[0])
    first = next(iter(inspect.signature(function).parameters.values()), None)
    return first and first.annotation


def _branches(annotation: Any) -> list[Any]:
    """The members of a union, through aliases and `Annotated`."""
    if hasattr(annotation, "__value__"):
        return _branches(annotation.__value__)
    if get_origin(annotation) is Annotated:
        return _branches(annotation.__origin__)
    if get_origin(annotation) in (Union, UnionType):
        return [branch for member in get_args(annotation) for branch in _branches(member)]
    return [annotation]


def _await(answer: Awaitable[T]) -> T:
    import asyncio  # slow to import, and few hooks need it
    from concurrent.futures import ThreadPoolExecutor

    async def wait() -> T:
        return await answer

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # called from an async test, whose loop cannot be entered twice
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, wait()).result()
    return asyncio.run(wait())
