"""The routes: the page's files, quick calls that are answered here, and slow jobs for the workers."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from hashlib import blake2s

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from ..game.message import Message
from ..render.language import Lang
from ..solver.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS
from . import set_up, transfers, views
from .analysis import seconds_for
from .guard import RequestRefused, body_of, guarded
from .messages import Json, failure, told
from .page_files import page_files
from .pool import Pool
from .worker import JOBS

CALLS: dict[str, Callable[[Json], Json]] = {
    "view": views.view,
    "why": views.why,
    "effects": views.effects,
    "typed": views.typed,
    "editable": set_up.editable,
    "draft": set_up.draft,
    "save": transfers.saved,
}
MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def board_app(
    start: Json,
    *,
    given: bool = False,
    seconds: float = DEFAULT_SECONDS,
    memory_mb: float = DEFAULT_MEMORY_MB,
    lang: Lang = "en",
) -> ASGIApp:
    """The board. `start` is from `files.games`; if it was `given`, each tab opens it once."""
    pool, static = Pool(memory_mb), page_files(lang)
    digest = blake2s(json.dumps(start).encode(), digest_size=8).hexdigest() if given else None

    async def page(request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in static:
            raise RequestRefused(404, Message("there is no such page"))
        return Response(static[name], media_type=MEDIA.get(name.rpartition(".")[2]))

    async def begin(_: Request) -> Response:
        return _json(start | {"vocabulary": set_up.vocabulary(), "given": digest})

    async def call(request: Request) -> Response:
        name, body = request.path_params["name"], await body_of(request)
        if name in JOBS:
            return _Stages(pool, name, body, seconds_for(name, body, seconds))
        if name not in CALLS:
            raise RequestRefused(404, Message("there is no such call"))
        try:
            return _json(await run_in_threadpool(CALLS[name], body))
        except Exception as error:
            answer = failure(error)
            return _json(answer, 500 if "internal" in answer else 400)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        await pool.warm()
        yield
        await pool.close()

    routes = [
        Route("/", page),
        Route("/{name}", page),
        Route("/api/start", begin),
        Route("/api/{name}", call, methods=["POST"]),
    ]
    return guarded(Starlette(routes=routes, lifespan=lifespan, exception_handlers={HTTPException: _refusal}))


class _Stages(StreamingResponse):
    """A job's answer as JSON Lines. However the response ends, the job ends with it."""

    def __init__(self, pool: Pool, name: str, body: Json, seconds: float) -> None:
        self._stages = pool.run(name, body, seconds)
        super().__init__(self._stages, media_type="application/x-ndjson")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._stages):
            await super().__call__(scope, receive, send)


def _json(answer: Json, status: int = 200) -> Response:
    return Response(json.dumps(answer), status, media_type="application/json")


def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = error.message if isinstance(error, RequestRefused) else error.detail
    return _json({"error": told(message)}, error.status_code)
