"""The server's routes. It keeps nothing between requests: the browser holds the picture."""

from __future__ import annotations

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from linepilot.errors import InputError, LinepilotError
from linepilot.inputs import MAX_FILE_BYTES, TOO_MANY_BYTES
from linepilot.web import jobs
from linepilot.web.guard import guarded
from linepilot.web.workers import BusyError, Workers

PAGE = Path(__file__).with_name("page")
STALL_SECONDS = 30  # a phone that has left the network must not keep its place in the queue


class TooLargeError(Exception):
    """An upload is over the limit."""


def create_app(token: str) -> ASGIApp:
    # On Windows the registry can call scripts plain text, and browsers then refuse to run them.
    mimetypes.add_type("text/javascript", ".js")
    routes = [
        Route("/read", _read, methods=["POST"]),
        Route("/solve", _solve, methods=["POST"]),
        Route("/convert", _convert, methods=["POST"]),
        Route("/limits", _limits),
        Mount("/", StaticFiles(directory=PAGE, html=True)),
    ]
    return guarded(Starlette(routes=[Mount(f"/{token}", routes=routes)], lifespan=_lifespan), token)


@asynccontextmanager
async def _lifespan(_app: Starlette) -> AsyncIterator[dict[str, Workers]]:
    """One worker loads its libraries now, so that the first picture does not wait for that."""
    workers = Workers()
    with suppress(LinepilotError):  # the first upload will report it, where it is seen
        await workers.run(jobs.warm_up)
    yield {"workers": workers}


async def _read(request: Request) -> Response:
    job = partial(jobs.read_upload, marked=request.query_params.get("marked"))
    return await _respond(request, job, "application/json")


async def _solve(request: Request) -> Response:
    return await _respond(request, jobs.solve_correction, "application/json")


async def _convert(request: Request) -> Response:
    return await _respond(request, jobs.convert_picture, "image/jpeg")


async def _limits(_request: Request) -> Response:
    """Browsers read no answer until they have sent everything, so the page checks first."""
    return JSONResponse({"bytes": MAX_FILE_BYTES})


async def _respond(request: Request, job: Callable[[bytes], bytes], media_type: str) -> Response:
    workers: Workers = request.state.workers
    try:
        with workers.place_in_queue():
            body = await _body(request)
            reply = await _while_connected(request, workers, partial(job, body))
        return Response(reply, media_type=media_type)
    except BusyError:
        return _failure(503, "busy: too many puzzles are waiting; try again in a moment")
    except TooLargeError:
        return _failure(413, TOO_MANY_BYTES)
    except (ClientDisconnect, TimeoutError):
        return _failure(408, "the upload stopped; try again")
    except LinepilotError as error:
        return _failure(422 if isinstance(error, InputError) else 500, str(error))


def _failure(code: int, message: str) -> Response:
    return JSONResponse({"status": "error", "message": message}, code)


async def _body(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > MAX_FILE_BYTES:
        raise TooLargeError
    body, chunks = bytearray(), request.stream()
    while chunk := await asyncio.wait_for(anext(chunks), STALL_SECONDS):
        body += chunk
        if len(body) > MAX_FILE_BYTES:  # a chunked upload states no length
            raise TooLargeError
    return bytes(body)


async def _while_connected(request: Request, workers: Workers, job: Callable[[], bytes]) -> bytes:
    """A search that the user has given up on is ended, and frees its worker."""
    working = asyncio.ensure_future(workers.run(job))
    leaving = asyncio.ensure_future(request.receive())  # after the body, only a disconnect comes
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
