# Generated from contract/ by `nox -s generate`. Do not edit.

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, overload

from hook_bridge._generated import models as m
from hook_bridge.hooks import Hook


class HookDecorator(Protocol):
    @overload
    def __call__(
        self,
        function: Callable[
            [m.ToolBeforeContext], m.ToolBeforeVerdict | Awaitable[m.ToolBeforeVerdict]
        ],
        /,
    ) -> Hook[m.ToolBeforeContext, m.ToolBeforeVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.ToolBeforeContext],
            Sequence[m.ToolBeforeVerdict] | Awaitable[Sequence[m.ToolBeforeVerdict]],
        ],
        /,
    ) -> Hook[m.ToolBeforeContext, list[m.ToolBeforeVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.ToolBeforeContext],
            m.ToolBeforeVerdict
            | Sequence[m.ToolBeforeVerdict]
            | Awaitable[m.ToolBeforeVerdict | Sequence[m.ToolBeforeVerdict]],
        ],
        /,
    ) -> Hook[m.ToolBeforeContext, m.ToolBeforeVerdict | list[m.ToolBeforeVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.PermissionRequestContext],
            m.PermissionRequestVerdict | Awaitable[m.PermissionRequestVerdict],
        ],
        /,
    ) -> Hook[m.PermissionRequestContext, m.PermissionRequestVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.PermissionRequestContext],
            Sequence[m.PermissionRequestVerdict] | Awaitable[Sequence[m.PermissionRequestVerdict]],
        ],
        /,
    ) -> Hook[m.PermissionRequestContext, list[m.PermissionRequestVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.PermissionRequestContext],
            m.PermissionRequestVerdict
            | Sequence[m.PermissionRequestVerdict]
            | Awaitable[m.PermissionRequestVerdict | Sequence[m.PermissionRequestVerdict]],
        ],
        /,
    ) -> Hook[
        m.PermissionRequestContext, m.PermissionRequestVerdict | list[m.PermissionRequestVerdict]
    ]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.PromptSubmitContext], m.PromptSubmitVerdict | Awaitable[m.PromptSubmitVerdict]
        ],
        /,
    ) -> Hook[m.PromptSubmitContext, m.PromptSubmitVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.PromptSubmitContext],
            Sequence[m.PromptSubmitVerdict] | Awaitable[Sequence[m.PromptSubmitVerdict]],
        ],
        /,
    ) -> Hook[m.PromptSubmitContext, list[m.PromptSubmitVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.PromptSubmitContext],
            m.PromptSubmitVerdict
            | Sequence[m.PromptSubmitVerdict]
            | Awaitable[m.PromptSubmitVerdict | Sequence[m.PromptSubmitVerdict]],
        ],
        /,
    ) -> Hook[m.PromptSubmitContext, m.PromptSubmitVerdict | list[m.PromptSubmitVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.ToolAfterContext], m.ToolAfterVerdict | Awaitable[m.ToolAfterVerdict]
        ],
        /,
    ) -> Hook[m.ToolAfterContext, m.ToolAfterVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.ToolAfterContext],
            Sequence[m.ToolAfterVerdict] | Awaitable[Sequence[m.ToolAfterVerdict]],
        ],
        /,
    ) -> Hook[m.ToolAfterContext, list[m.ToolAfterVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.ToolAfterContext],
            m.ToolAfterVerdict
            | Sequence[m.ToolAfterVerdict]
            | Awaitable[m.ToolAfterVerdict | Sequence[m.ToolAfterVerdict]],
        ],
        /,
    ) -> Hook[m.ToolAfterContext, m.ToolAfterVerdict | list[m.ToolAfterVerdict]]: ...

    @overload
    def __call__(
        self, function: Callable[[m.StopContext], m.StopVerdict | Awaitable[m.StopVerdict]], /
    ) -> Hook[m.StopContext, m.StopVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.StopContext], Sequence[m.StopVerdict] | Awaitable[Sequence[m.StopVerdict]]
        ],
        /,
    ) -> Hook[m.StopContext, list[m.StopVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.StopContext],
            m.StopVerdict
            | Sequence[m.StopVerdict]
            | Awaitable[m.StopVerdict | Sequence[m.StopVerdict]],
        ],
        /,
    ) -> Hook[m.StopContext, m.StopVerdict | list[m.StopVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SubagentStopContext], m.SubagentStopVerdict | Awaitable[m.SubagentStopVerdict]
        ],
        /,
    ) -> Hook[m.SubagentStopContext, m.SubagentStopVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SubagentStopContext],
            Sequence[m.SubagentStopVerdict] | Awaitable[Sequence[m.SubagentStopVerdict]],
        ],
        /,
    ) -> Hook[m.SubagentStopContext, list[m.SubagentStopVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SubagentStopContext],
            m.SubagentStopVerdict
            | Sequence[m.SubagentStopVerdict]
            | Awaitable[m.SubagentStopVerdict | Sequence[m.SubagentStopVerdict]],
        ],
        /,
    ) -> Hook[m.SubagentStopContext, m.SubagentStopVerdict | list[m.SubagentStopVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SessionStartContext], m.SessionStartVerdict | Awaitable[m.SessionStartVerdict]
        ],
        /,
    ) -> Hook[m.SessionStartContext, m.SessionStartVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SessionStartContext],
            Sequence[m.SessionStartVerdict] | Awaitable[Sequence[m.SessionStartVerdict]],
        ],
        /,
    ) -> Hook[m.SessionStartContext, list[m.SessionStartVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SessionStartContext],
            m.SessionStartVerdict
            | Sequence[m.SessionStartVerdict]
            | Awaitable[m.SessionStartVerdict | Sequence[m.SessionStartVerdict]],
        ],
        /,
    ) -> Hook[m.SessionStartContext, m.SessionStartVerdict | list[m.SessionStartVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SubagentStartContext], m.SubagentStartVerdict | Awaitable[m.SubagentStartVerdict]
        ],
        /,
    ) -> Hook[m.SubagentStartContext, m.SubagentStartVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SubagentStartContext],
            Sequence[m.SubagentStartVerdict] | Awaitable[Sequence[m.SubagentStartVerdict]],
        ],
        /,
    ) -> Hook[m.SubagentStartContext, list[m.SubagentStartVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SubagentStartContext],
            m.SubagentStartVerdict
            | Sequence[m.SubagentStartVerdict]
            | Awaitable[m.SubagentStartVerdict | Sequence[m.SubagentStartVerdict]],
        ],
        /,
    ) -> Hook[m.SubagentStartContext, m.SubagentStartVerdict | list[m.SubagentStartVerdict]]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.SessionEndContext], m.SessionEndVerdict | Awaitable[m.SessionEndVerdict]
        ],
        /,
    ) -> Hook[m.SessionEndContext, m.SessionEndVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.CompactBeforeContext], m.CompactBeforeVerdict | Awaitable[m.CompactBeforeVerdict]
        ],
        /,
    ) -> Hook[m.CompactBeforeContext, m.CompactBeforeVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.CompactAfterContext], m.CompactAfterVerdict | Awaitable[m.CompactAfterVerdict]
        ],
        /,
    ) -> Hook[m.CompactAfterContext, m.CompactAfterVerdict]: ...

    @overload
    def __call__(
        self,
        function: Callable[
            [m.NotificationContext], m.NotificationVerdict | Awaitable[m.NotificationVerdict]
        ],
        /,
    ) -> Hook[m.NotificationContext, m.NotificationVerdict]: ...
