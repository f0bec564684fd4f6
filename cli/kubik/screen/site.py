"""The routes. They answer from memory, and none changes anything or names a file."""

import secrets
from collections.abc import Sequence
from importlib.resources import files

from flask import Flask, Response, abort, request

from kubik.screen.live import LiveDocument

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

    @site.before_request
    def require_token() -> None:
        given = request.path.split("/")[1]
        if not secrets.compare_digest(given.encode(), token.encode()):
            abort(404)

    @site.get("/<_token>/state.json")
    def send_state(_token: str) -> Response:
        publication = document.latest()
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
