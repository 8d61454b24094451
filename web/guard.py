"""What keeps other web pages away from the server, and requests within their limits."""

import asyncio
import json
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from ..game.message import Message
from .messages import Json

MOST_BYTES = 4 * 2**20
UPLOAD_SECONDS = 10

_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class RequestRefused(HTTPException):
    """A status, with a message for the page to show."""

    def __init__(self, status: int, message: Message) -> None:
        super().__init__(status, message.text)
        self.message = message


def guarded(app: ASGIApp) -> ASGIApp:
    """Refuse a foreign Host, which is how DNS rebinding shows, and a foreign Origin."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                MutableHeaders(scope=event).update(_HEADERS)
            await send(event)

        answer = app
        if scope["type"] == "http" and not _is_own(Headers(scope=scope)):
            answer = PlainTextResponse("The board answers only its own page, at 127.0.0.1.", 403)
        await answer(scope, receive, send_with_headers)

    return guard


def _is_own(headers: Headers) -> bool:
    host = ",".join(headers.getlist("host"))
    return bool(_OWN_HOST.fullmatch(host)) and headers.getlist("origin") in ([], [f"http://{host}"])


async def body_of(request: Request) -> Json:
    """A request's JSON object. A form on another site cannot send that type. Raises RequestRefused."""
    too_large = RequestRefused(
        413, Message("the board takes at most {size} MB at a time", size=MOST_BYTES // 2**20)
    )
    if int(request.headers.get("content-length", 0)) > MOST_BYTES:
        raise too_large
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise RequestRefused(415, Message("a request must be application/json"))
    data = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > MOST_BYTES:
                    raise too_large
        body = json.loads(data)
    except (TimeoutError, ClientDisconnect):
        raise RequestRefused(408, Message("the request did not arrive in time")) from None
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise RequestRefused(400, Message("a request must be one JSON object"))
    return body
