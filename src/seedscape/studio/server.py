"""The local server: who may ask, how much they may send, and which job answers."""

import secrets
import socket
import tempfile
import webbrowser
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from seedscape.basics.errors import SeedscapeError
from seedscape.basics.files import MEGABYTE
from seedscape.formats import heightmaps
from seedscape.outputs.viewer import BUNDLE
from seedscape.studio.jobs import dispatcher
from seedscape.studio.session import Session
from seedscape.studio.shelf import Shelf

HOST = "127.0.0.1"
REQUEST_MEGABYTES = 9  # the largest recipe, with a little to spare
PAGES = {
    "/": ("studio.html", "text/html"),
    "/studio.js": ("studio.js", "text/javascript"),
    "/studio.css": ("studio.css", "text/css"),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'self' blob: data:; script-src 'self';"
    " frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

Handler = Callable[[Request], Awaitable[Response]]


def serve(source: str | None, port: int, opens: bool) -> None:
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise SeedscapeError(f"Port {port} cannot be used ({error}). Try another --port.") from None
    # A reply is written in two parts, and Nagle's algorithm would hold back the second.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    with listener, tempfile.TemporaryDirectory(prefix="seedscape-") as folder:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(18)
        app = application(Session(Shelf(Path(folder)), source), port, token)
        # After the #, the token stays out of requests' addresses and referrers.
        print(address := f"http://{HOST}:{port}/#{token}", flush=True)
        if opens:
            webbrowser.open(address)
        uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")).run(
            [listener]
        )


def application(session: Session, port: int, token: str) -> Starlette:
    hosts = {f"{name}:{port}" for name in (HOST, "localhost")}

    def guarded(handler: Handler, needs_token: bool = True) -> Handler:
        async def answer(request: Request) -> Response:
            # Host is checked against DNS rebinding, and Origin against requests from other sites.
            host = request.headers.get("host")
            if (
                host not in hosts
                or request.headers.get("origin", f"http://{host}") != f"http://{host}"
            ):
                return PlainTextResponse("The studio answers only its own page.", 403)
            if needs_token and not secrets.compare_digest(
                request.headers.get("x-token", "").encode(), token.encode()
            ):
                return PlainTextResponse(
                    "Open the address that `seedscape studio` printed. Your work is kept.", 403
                )
            try:
                return await handler(request)
            except SeedscapeError as error:
                # A refused edit is an ordinary answer, which a browser should not log as a fault.
                return _json({"refusal": session.shelf.without_folders(str(error))})

        return answer

    async def page(request: Request) -> Response:
        name, kind = PAGES[request.url.path]
        return Response((BUNDLE / name).read_bytes(), headers=HEADERS, media_type=kind)

    async def job(request: Request) -> Response:
        body = await _body(request, REQUEST_MEGABYTES)
        name = request.path_params["name"]
        return _json(await run_in_threadpool(dispatcher.answer, session, name, body))

    async def upload(request: Request) -> Response:
        content = await _body(request, heightmaps.MEGABYTES)
        return _json({"digest": await run_in_threadpool(session.shelf.keep, content)})

    routes = [Route(path, guarded(page, needs_token=False)) for path in PAGES]
    routes += [
        Route("/jobs/{name}", guarded(job), methods=["POST"]),
        Route("/files", guarded(upload), methods=["POST"]),
    ]
    return Starlette(routes=routes)


async def _body(request: Request, megabytes: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > megabytes * MEGABYTE:
            raise SeedscapeError(f"That is too large: the limit is {megabytes} MB.")
    return bytes(body)


def _json(reply: Any) -> Response:
    return Response(msgspec.json.encode(reply), headers=HEADERS, media_type="application/json")
