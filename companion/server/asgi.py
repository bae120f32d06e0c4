"""The little of ASGI that the server speaks itself."""

from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]


async def start_reply(
    send: Send, status: int, content_type: bytes, *more: tuple[bytes, bytes]
) -> None:
    headers = [
        (b"content-type", content_type + b"; charset=utf-8"),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
        *more,
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})


async def refuse(send: Send, status: int, reason: str) -> None:
    await start_reply(send, status, b"text/plain")
    await send({"type": "http.response.body", "body": reason.encode()})
