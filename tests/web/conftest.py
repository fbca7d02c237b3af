"""One mesh and one browser for all tests of the web app."""

import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.mesh import PATIENCE
from tests.web.site import running_site


@pytest.fixture(scope="session")
async def site():
    async with running_site() as site:
        yield site


@pytest.fixture
async def person(site):
    async with site.person() as person:
        yield person


@pytest.fixture(scope="session")
async def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("there is no `chromium` on the PATH; install it to test the web app")
    expect.set_options(timeout=PATIENCE * 500)
    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
async def open_page(browser):
    """Opens an address on a new device. A script error or a policy violation fails the test."""
    faults = []

    def watch(message):
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    async with AsyncExitStack() as devices:

        async def open_page(url=None, **options):
            # The worker fetches every file once more, and hides requests from `route`.
            options = {"service_workers": "block", **options}
            device = await browser.new_context(
                locale="de-DE", timezone_id="Europe/Berlin", **options
            )
            await devices.enter_async_context(device)
            page = await device.new_page()
            device.on("weberror", lambda fault: faults.append(fault.error))
            device.on("console", watch)
            if url:
                await page.goto(url)
            return page

        yield open_page
    assert not faults
