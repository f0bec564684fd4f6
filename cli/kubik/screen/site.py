"""The routes. They answer from memory, and none changes anything or names a file."""

import secrets
import threading
from collections.abc import Sequence
from importlib.resources import files

from flask import Flask, Response, abort, request

from kubik.screen.live import LiveDocument

# A page's request for `state.json?wait` is answered when there is news, so idle pages cost little.
# Each that waits holds a thread. Any past this many get their answer at once, and ask again.
WAITING_PAGES = 32
_SECONDS_TO_WAIT = 5
# By the name in the address: the file in `page/`, and its type.
_PAGE_FILES = {
    "": ("index.html", "text/html"),
    "screen.css": ("screen.css", "text/css"),
    "elements.js": ("elements.js", "text/javascript"),
    "views.js": ("views.js", "text/javascript"),
    "screen.js": ("screen.js", "text/javascript"),
    "icon.svg": ("icon.svg", "image/svg+xml"),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def make_site(document: LiveDocument, token: str, hosts: Sequence[str]) -> Flask:
    """Returns the application, which answers only under the token, and only to these hosts."""
    site = Flask(__name__, static_folder=None, template_folder=None)
    site.config["TRUSTED_HOSTS"] = list(hosts)
    folder = files("kubik.screen") / "page"
    contents = {name: (folder / file).read_bytes() for name, (file, _type) in _PAGE_FILES.items()}
    waiting_places = threading.Semaphore(WAITING_PAGES)

    @site.before_request
    def require_token() -> None:
        given = request.path.split("/")[1]
        if not secrets.compare_digest(given.encode(), token.encode()):
            abort(404)

    @site.get("/<_token>/state.json")
    def send_state(_token: str) -> Response:
        known = document.latest
        wants_news = "wait" in request.args and known.version in request.if_none_match
        if wants_news and waiting_places.acquire(blocking=False):
            document.wait_for_change(known, _SECONDS_TO_WAIT)
            waiting_places.release()
        if not document.is_live:
            abort(503)
        publication = document.latest
        response = Response(publication.body, mimetype="application/json")
        response.set_etag(publication.version)
        response.make_conditional(request)
        return response

    @site.get("/<_token>/")
    @site.get("/<_token>/<name>")
    def send_page_file(_token: str, name: str = "") -> Response:
        if name not in _PAGE_FILES:
            abort(404)
        _file, mimetype = _PAGE_FILES[name]
        return Response(contents[name], mimetype=mimetype)

    @site.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return site
