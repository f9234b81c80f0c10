# Generated from contract/ by `nox -s generate`. Do not edit.

from collections.abc import Awaitable, Callable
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
            [m.PermissionRequestContext],
            m.PermissionRequestVerdict | Awaitable[m.PermissionRequestVerdict],
        ],
        /,
    ) -> Hook[m.PermissionRequestContext, m.PermissionRequestVerdict]: ...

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
            [m.ToolAfterContext], m.ToolAfterVerdict | Awaitable[m.ToolAfterVerdict]
        ],
        /,
    ) -> Hook[m.ToolAfterContext, m.ToolAfterVerdict]: ...

    @overload
    def __call__(
        self, function: Callable[[m.StopContext], m.StopVerdict | Awaitable[m.StopVerdict]], /
    ) -> Hook[m.StopContext, m.StopVerdict]: ...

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
            [m.SessionStartContext], m.SessionStartVerdict | Awaitable[m.SessionStartVerdict]
        ],
        /,
    ) -> Hook[m.SessionStartContext, m.SessionStartVerdict]: ...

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
