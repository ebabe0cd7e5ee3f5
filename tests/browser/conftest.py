"""One Chromium for each test module, and the built site."""

import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.watched import Watched
from tests.checkout import Build, build_site
from tools.lessons import ROOT
from tools.serve import server

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def find_program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if not found:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"These tests need a browser, and PATH has none of: {', '.join(names)}.")
    return found


@pytest.fixture(scope="session")
def chromium():
    """The headless shell is the same engine, and opens a tab with a seventh of the work."""
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"
    return find_program(*names)


# Playwright holds the thread's event loop, so it must stop before other modules' tests run.
@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def new_tab(browser):
    """Return a function that opens a watched tab, taking Playwright's options for a context."""
    contexts = []

    def open_tab(**options):
        contexts.append(browser.new_context(**{"reduced_motion": "reduce"} | options))
        return Watched(contexts[-1].new_page())

    yield open_tab
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Build the site, unless another of this run's workers has built it without a fault."""
    for sign in tmp_path_factory.getbasetemp().parent.glob("popen-*/site*/_build/html/.passed"):
        return Build(sign.parent, passed=True, log="")
    built = build_site(ROOT, tmp_path_factory.mktemp("site"))
    if built.passed:
        (built.site / ".passed").touch()
    return built


@pytest.fixture(scope="session")
def address(build):
    """Serve the site from a folder, as GitHub Pages does."""
    with server(build.site.parent, 0) as running:
        threading.Thread(target=running.serve_forever).start()
        yield f"http://127.0.0.1:{running.server_port}/{build.site.name}"
        running.shutdown()


@pytest.fixture
def visit(new_tab, address):
    """Return a function that opens a page of the site. Any fault in its tab fails the test."""
    tabs = []

    def open_page(name, script="", **options):
        tabs.append(new_tab(**options))
        tabs[-1].page.add_init_script(script)
        tabs[-1].page.goto(f"{address}/{name}.html")
        return tabs[-1].page

    yield open_page
    assert not [fault for tab in tabs for fault in tab.faults]
