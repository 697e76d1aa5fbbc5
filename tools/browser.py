"""Install the Chromium that the browser tests need, unless there is one: python tools/browser.py"""

import contextlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

ARGUMENTS = ["--disable-gpu", "--disable-quic"]


def find_chromium(playwright: Playwright) -> str | None:
    """The one that CHROMIUM names, or one on PATH, or Playwright's own."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    for program in map(shutil.which, names):
        if program:
            return program
    own = playwright.chromium.executable_path
    return own if Path(own).exists() else None


def list_install_commands() -> list[list[str]]:
    """Debian has a package. Elsewhere, and for a user who may not install one, Playwright fetches its own."""
    with contextlib.suppress(OSError):
        if platform.freedesktop_os_release()["ID"] == "debian" and os.geteuid() == 0:
            install = ["apt-get", "install", "-qq", "--no-install-recommends", "chromium"]
            return [["apt-get", "update", "-qq"], install]
    return [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def main() -> None:
    with sync_playwright() as playwright:
        if find_chromium(playwright):
            return
        for command in list_install_commands():
            subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False)
        if not find_chromium(playwright):
            sys.exit(
                "Chromium could not be installed. Install it, and name it in CHROMIUM if it is not on PATH."
            )


if __name__ == "__main__":
    main()
