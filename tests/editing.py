"""The editor as its page sees it, and as a user does."""

import base64
import subprocess
import sys
import threading

from hexwright.editor.server import EditorServer, make_app
from hexwright.editor.workspace import Workspace

HOST, TOKEN = "127.0.0.1:8000", "token"


class EditorClient:
    """Calls the server's addresses with no browser and no socket."""

    def __init__(self, folder):
        self.workspace = Workspace(folder)
        self.http = make_app(self.workspace, HOST, TOKEN).test_client()

    def get(self, path, **options):
        return self.http.get(f"http://{HOST}/{TOKEN}/{path}", **options)

    def post(self, path, request=None, **options):
        return self.http.post(f"http://{HOST}/{TOKEN}/api/{path}", json=request or {}, **options)

    def edit(self, name, /, **request):
        response = self.post(f"edits/{name}", request)
        assert response.status_code == 200, response.json

    def refuse(self, name, /, **request):
        """The answer to an edit that must be refused."""
        response = self.post(f"edits/{name}", request)
        assert response.status_code in (400, 409, 423), response.json
        return response.json

    def ask(self, name, /, **request):
        response = self.post(f"queries/{name}", request)
        assert response.status_code == 200, response.json
        return response.json


class EditorPage:
    """The page in a browser. A place is a label or a pixel of the map. Each action waits for its result."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        """Wait until all is saved, read again and drawn."""
        self.page.wait_for_function(
            """async () => {
              const isIdle = () => "ready" in document.body.dataset && document.body.ariaBusy !== "true";
              do await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
              while (!isIdle());
              return true;
            }"""
        )

    def evaluate(self, function, argument=None):
        """Call a function of JavaScript with all that editor.js exports, and the argument."""
        script = f"async (argument) => ({function})(await import('./editor.js'), argument)"
        return self.page.evaluate(script, argument)

    def choose(self, tab, tool=None):
        """Click a tab and a tool, by the names that they show."""
        self.page.get_by_role("tab", name=tab).click()
        if tool:
            self.page.locator("#rail").get_by_role("button", name=tool, exact=True).click()
        self.settle()

    def locate(self, place):
        """Where a place is in the window."""
        return self.evaluate(
            "({editor, viewer}, at) => viewer.toWindow(editor.board.find(at)?.center ?? at)", place
        )

    def click(self, place, **options):
        self.page.mouse.click(*self.locate(place), **options)
        self.settle()

    def drag(self, *places, settle=True):
        first, *others = map(self.locate, places)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(*point, steps=4)
        self.page.mouse.up()
        if settle:
            self.settle()

    def press(self, key):
        self.page.keyboard.press(key)
        self.settle()

    def push(self, name):
        """Click the button that shows this name."""
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def type(self, label, text):
        """Fill the box that has this label, and press Enter."""
        self.page.get_by_label(label, exact=True).fill(text)
        self.press("Enter")

    def answer(self, **typed):
        """Fill in the dialog that is open, and confirm it."""
        dialog = self.page.locator("dialog[open]")
        for name, text in typed.items():
            control = dialog.locator(f"[name={name}]")
            if control.evaluate("(control) => control.matches('select')"):
                control.select_option(label=text)
            else:
                control.fill(text)
        dialog.locator("[type=submit]").click()
        self.settle()

    def carry(self, source, target):
        """Drag from an element to another, or to a place on the map."""
        source.hover()
        self.page.mouse.down()
        if isinstance(target, str):
            self.page.mouse.move(*self.locate(target), steps=2)
        else:
            target.hover()
        self.page.mouse.up()
        self.settle()

    def drop(self, name, content):
        """Drop a file on the page."""
        self.page.evaluate(
            """([name, encoded]) => {
              const dataTransfer = new DataTransfer();
              const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
              dataTransfer.items.add(new File([bytes], name));
              stage.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
            }""",
            [name, encode_file(name, content)["content"]],
        )
        self.settle()


def encode_file(name, content):
    """A file as the page sends it."""
    return {"name": name, "content": base64.b64encode(content).decode()}


def serve(folder):
    """A server that runs in this process until it is stopped."""
    server = EditorServer(folder)
    threading.Thread(target=server.run, daemon=True).start()
    return server


def start_command(folder):
    """The process of `hexwright edit`, and the address that it printed first."""
    command = [sys.executable, "-m", "hexwright", "edit", str(folder), "--no-browser"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    *_, address = process.stdout.readline().split()
    return process, address
