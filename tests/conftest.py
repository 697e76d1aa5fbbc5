import gc
import os
import runpy

import pytest
from hypothesis import settings

from hexwright.art import ahead
from support import ROOT, SHARED

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=20_000, deadline=None, database=None)
settings.load_profile("quick")

# The commands run without the search for cycles. At Python's usual rate it takes up to a third of a test.
gc.set_threshold(200_000, 10, 10)
# NumPy's idle threads would spin on the core that the other worker needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    if not (SHARED / "corpus").is_dir():
        for item in items:
            if item.get_closest_marker("corpus"):
                item.add_marker(pytest.mark.skip(reason="the third-party samples in ../shared are absent"))


def pytest_collection_finish():
    """The modules and the tests last for the whole run, so no search for cycles need visit them."""
    gc.freeze()


@pytest.fixture(autouse=True, scope="session")
def scratch_cache(tmp_path_factory):
    """Tests share drawn images with each other, and leave the user's cache alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def no_kept_worker():
    """Starting one would double the cost of every small build. `tests/art/test_ahead.py` has it back."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ahead, "count_spare_cores", lambda: 0)
        yield


@pytest.fixture(scope="session")
def browser_window():
    """One window, in which each test opens its own tabs. A new window costs more than most tests do."""
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        tool = runpy.run_path(str(ROOT / "tools" / "browser.py"))
        program = tool["find_chromium"](playwright)
        if program is None:
            pytest.skip("Chromium is not installed; `make test` installs it")
        one_process_for_tabs = ["--renderer-process-limit=1", "--disable-site-isolation-trials"]
        browser = playwright.chromium.launch(
            executable_path=program, args=[*tool["ARGUMENTS"], *one_process_for_tabs]
        )
        window = browser.new_context(viewport={"width": 1366, "height": 768})
        window.set_default_timeout(20_000)
        # The window would close with its last tab.
        window.new_page()
        yield window
