"""What the board answers to each request."""

import json
import secrets
from collections.abc import Callable

from flask import Flask, Response, abort, g, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.board.feed import Feed
from scorekeeper.errors import Refusal
from scorekeeper.views import board_page
from scorekeeper.views.objects import Json

_METHODS = ["GET", "HEAD"]
_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_POLICY = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_PAGE_POLICY = "; script-src 'nonce-{0}'; style-src 'nonce-{0}'; connect-src 'self'; form-action 'self'; img-src data:"


def _json(data: Json, status: int = 200) -> Response:
    return Response(json.dumps(data), status, mimetype="application/json")


def _error(code: str, message: str, status: int) -> Response:
    return _json({"error": {"code": code, "message": message}}, status)


def _check_method() -> None:
    if request.method not in _METHODS:
        raise MethodNotAllowed(_METHODS)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers["Content-Security-Policy"] = _POLICY + (_PAGE_POLICY.format(g.nonce) if "nonce" in g else "")
    return response


def _failure(error: Exception) -> Response | HTTPException:
    """Only a refusal is passed on, since any other message may name the host's files."""
    if isinstance(error, HTTPException):
        return error
    if isinstance(error, Refusal):
        return _error(error.code, error.message, 400)
    return _error(getattr(error, "code", "internal"), board_page.UNREADABLE, 503)


def application(feed: Feed, key: str) -> Flask:
    """Everything is under `/key/`."""

    def page() -> Response:
        showing, g.nonce = feed.showing(), secrets.token_urlsafe(16)
        return Response(board_page.page(showing.panels, showing.version, g.nonce))

    def panels() -> Response:
        showing = feed.showing()
        if request.headers.get("If-None-Match") == showing.version:
            return Response(status=304)
        return Response(showing.panels, headers={"ETag": showing.version})

    pages: dict[str, Callable[[], Response]] = {
        "": page,
        "panels": panels,
        "table.json": lambda: _json(feed.table()),
        "ask": lambda: _json(feed.answer(request.args.get("q", ""), request.args.get("page", "")[:40])),
    }

    def serve(path: str) -> Response:
        given, slash, name = path.partition("/")
        if not (secrets.compare_digest(given.encode(), key.encode()) and slash and name in pages):
            abort(404)
        return pages[name]()

    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.before_request(_check_method)
    app.after_request(_with_headers)
    app.register_error_handler(Exception, _failure)
    app.add_url_rule("/<path:path>", view_func=serve)
    return app
