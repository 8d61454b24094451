"""Listening on the loopback address."""

import errno
import socket
from contextlib import AbstractContextManager, nullcontext

import uvicorn
from starlette.types import ASGIApp

from ..game.errors import Refused, system_cause
from ..game.message import N_

LOOPBACK = "127.0.0.1"
MOST_CONNECTIONS = 200


def listen(port: int) -> socket.socket:
    """A socket that accepts connections from this machine only. Port 0 is any free one. Raises Refused."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            kind = N_("port {port} is taken; name another with --port, or 0 for any free one")
        else:
            kind = N_("port {port} cannot be used ({cause}); name another with --port, or 0 for any free one")
        raise Refused(kind, port=port, cause=system_cause(error)) from None


def address(listening: socket.socket) -> str:
    """Where a browser finds the board."""
    return f"http://{LOOPBACK}:{listening.getsockname()[1]}/"


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave the signals alone, so that SIGTERM ends the process at once, as Ctrl-C does.

        The browser keeps the games, and the workers end with their pipes. uvicorn's own shutdown would wait
        for the running jobs, cancel them, and print a traceback for each.
        """
        return nullcontext()


def server(app: ASGIApp) -> uvicorn.Server:
    """A quiet server. Its `run` takes the sockets."""
    config = uvicorn.Config(
        app,
        log_level="error",
        ws="none",
        proxy_headers=False,
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
    )
    return _Server(config)
