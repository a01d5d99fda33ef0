"""Headless Chromium for tests."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest


@contextmanager
def open_page():
    """A page that can reach only this machine. `page.refused` lists what else it asked for."""
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium,
            args=["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(viewport={"width": 1000, "height": 720})
        page.set_default_timeout(60_000)
        page.refused = []

        def refuse(route):
            page.refused.append(route.request.url)
            route.abort()

        page.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), refuse)
        yield page
        browser.close()
