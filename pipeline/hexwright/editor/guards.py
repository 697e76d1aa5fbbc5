"""What keeps other people, programs and web sites away from the editor."""

import secrets

from flask import Flask, Response, abort, request

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def add_guards(app: Flask, host: str, token: str) -> None:
    """Refuse a request that lacks the token, is addressed to another host, or comes from another site.

    The token begins every path. A cookie would also be sent to other servers on this machine."""

    @app.before_request
    def refuse_strangers() -> None:
        if request.headers.get("Host") != host:
            abort(403, "This editor answers only at the address that it printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "This editor takes requests only from its own page.")
        given, _, _ = request.path.removeprefix("/").partition("/")
        if not secrets.compare_digest(given.encode("utf-8", "replace"), token.encode()):
            abort(403, "Open the whole address that `hexwright edit` printed.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
