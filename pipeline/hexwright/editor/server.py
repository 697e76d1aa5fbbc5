"""The web server: the page's files, and the few addresses behind it."""

import importlib
import logging
import mimetypes
import pkgutil
import secrets
import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Blueprint, Flask, Response, abort, jsonify, request, send_from_directory
from waitress import wasyncore
from waitress.server import create_server
from werkzeug.exceptions import NotFound

from hexwright.editor import tools
from hexwright.editor.actions import EDITS, QUERIES, Action, Request
from hexwright.editor.building import BuildRunner
from hexwright.editor.game_data import describe_workspace
from hexwright.editor.guards import add_guards
from hexwright.editor.refusals import describe_refusal
from hexwright.editor.tiles import TilePlace
from hexwright.editor.workspace import Workspace
from hexwright.export import map_viewer

_LOOPBACK = "127.0.0.1"
_PAGE = Path(__file__).parent / "static"
_VIEWER = Path(map_viewer.__file__).parent
# A browser opens six connections to a server.
_THREADS = 8
# The largest request is a scan, in base 64.
_LARGEST_REQUEST = 400_000_000
# A picture's address changes with its pixels.
_KEPT = {"Cache-Control": "private, max-age=86400"}


class EditorServer:
    """Listens from the start, on a free port of this machine alone, and answers once it is run."""

    def __init__(self, path: Path) -> None:
        self.workspace = Workspace(path)
        listener = socket.create_server((_LOOPBACK, 0))
        _, port = listener.getsockname()
        host, token = f"{_LOOPBACK}:{port}", secrets.token_urlsafe(24)
        self.address = f"http://{host}/{token}/"
        self.app = make_app(self.workspace, host, token)
        # It would warn whenever tiles wait for their turn.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._connections: dict[int, Any] = {}
        self._server: Any = create_server(
            self.app,
            self._connections,
            sockets=[listener],
            threads=_THREADS,
            max_request_body_size=_LARGEST_REQUEST,
        )

    def run(self) -> None:
        threading.Thread(target=self._read_ahead, daemon=True).start()
        self._server.run()

    def _read_ahead(self) -> None:
        """Read the game while the browser starts. A failure comes again, and is shown, when the page asks."""
        with suppress(Exception):
            with self.workspace.lock:
                first, *_ = describe_workspace(self.workspace)["game"]["maps"]
            if not first["drawn"]:
                # Any one tile has the whole scan decoded.
                key = first["picture"]["url"].removeprefix("tiles/")
                self.workspace.pictures.make_tile(key, TilePlace(0, 0, 0))

    def stop(self) -> None:
        """End `run` from another thread."""
        self._server.task_dispatcher.shutdown()
        self.workspace.pictures.close()
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._connections))


def make_app(workspace: Workspace, host: str, token: str) -> Flask:
    for module in pkgutil.walk_packages(tools.__path__, f"{tools.__name__}."):
        importlib.import_module(module.name)
    # The registry of Windows may call these plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__, static_folder=None)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    add_guards(app, host, token)
    app.register_error_handler(Exception, describe_refusal)
    app.register_blueprint(_route_files(workspace), url_prefix=f"/{token}")
    app.register_blueprint(_route_actions(workspace), url_prefix=f"/{token}/api")
    return app


def _route_files(workspace: Workspace) -> Blueprint:
    routes = Blueprint("files", __name__)

    @routes.get("/")
    @routes.get("/<path:name>")
    def send_page(name: str = "index.html") -> Response:
        return send_from_directory(_PAGE, name)

    @routes.get("/viewer/<name>.js")
    def send_viewer(name: str) -> Response:
        return send_from_directory(_VIEWER, f"{name}.js")

    @routes.get("/tiles/<key>/<int:level>/<int:column>/<int:row>")
    def send_tile(key: str, level: int, column: int, row: int) -> Response:
        try:
            tile = workspace.pictures.make_tile(key, TilePlace(level, column, row))
        except LookupError:
            abort(404)
        return Response(tile, mimetype="image/jpeg", headers=_KEPT)

    @routes.get("/faces/<key>")
    def send_face(key: str) -> Response:
        try:
            face = workspace.pictures.make_face(key)
        except LookupError:
            abort(404)
        return Response(face, mimetype="image/png", headers=_KEPT)

    return routes


def _route_actions(workspace: Workspace) -> Blueprint:
    routes = Blueprint("actions", __name__)
    builder = BuildRunner(workspace.folder)
    routes.post("/build")(builder.build)
    routes.post("/play")(builder.build_and_open)

    @routes.get("/tools")
    def list_tools() -> Response:
        return jsonify(sorted(path.parent.name for path in _PAGE.glob("tools/*/index.js")))

    @routes.get("/revision")
    def get_revision() -> Response:
        with workspace.lock:
            workspace.notice_changes()
            return jsonify(workspace.revision)

    @routes.get("/state")
    def get_state() -> Response:
        with workspace.lock:
            return jsonify(describe_workspace(workspace))

    @routes.post("/queries/<name>")
    def answer_query(name: str) -> Response:
        action, parsed = _parse_request(QUERIES, name)
        with workspace.lock:
            return jsonify(action.run(workspace, parsed))

    @routes.post("/edits/<name>")
    def make_edit(name: str) -> Response:
        action, parsed = _parse_request(EDITS, name)
        with workspace.lock:
            workspace.apply(lambda draft: action.run(draft, parsed))
            return jsonify(workspace.history.describe())

    @routes.post("/<any(undo, redo):way>")
    def step_through_history(way: str) -> Response:
        with workspace.lock:
            step = workspace.history.undo if way == "undo" else workspace.history.redo
            try:
                step()
            finally:
                workspace.forget()
            return jsonify(workspace.history.describe())

    return routes


def _parse_request(actions: dict[str, Action], name: str) -> tuple[Action, Request]:
    if name not in actions:
        raise NotFound(f"The editor cannot '{name}'.")
    return actions[name], actions[name].request_type.model_validate_json(request.get_data() or b"{}")
