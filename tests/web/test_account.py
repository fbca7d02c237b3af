"""The page Konto."""

import socket

import pytest
from playwright.async_api import expect

from novaberg.history.archive import Archive
from novaberg_gateway.push import network, queue
from tests.support.push import PushServer
from tests.web.chatting import PHONE


@pytest.fixture
async def receiver():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        async with (server := PushServer(bound)).up():
            yield server


async def open_account(person, open_page, operator=False):
    page = await open_page(await person.link(operator), **PHONE)
    await page.get_by_role("link", name="Konto").click()
    return page


async def test_a_device_is_added_without_a_terminal(person, open_page):
    page = await open_account(person, open_page)
    await page.get_by_role("button", name="Gerät hinzufügen").click()
    await expect(page.get_by_role("img", name="QR-Code")).to_be_visible()
    await expect(page.get_by_role("dialog")).to_contain_text("nur auf diesem Rechner")

    phone = await open_page(await page.get_by_label("Link zum Anmelden").input_value())

    await expect(phone.get_by_text("Hier ist Nova.")).to_be_visible()
    await expect(phone.get_by_role("link", name="Betrieb")).to_have_count(0)
    await expect(page.locator(".toast")).to_contain_text("ist jetzt angemeldet")
    await expect(page.locator("li", has_text="Chrome").last).to_contain_text("benutzt: Heute")


async def test_a_push_address_is_set_and_tested(person, open_page, receiver):
    page = await open_account(person, open_page, operator=True)
    await page.get_by_label("Adresse").fill(receiver.url)
    receiver.statuses.append(404)

    for outcome in ("antwortet mit HTTP 404", "wurde angenommen"):
        await page.get_by_role("button", name="Speichern und testen").click()
        await expect(page.locator(".push")).to_contain_text(outcome)

    assert len({headers["Idempotency-Key"] for headers, _ in receiver.received}) == 2
    assert (await person.get("push"))["url"] == receiver.url


async def test_only_an_operator_reaches_the_private_network(site, person, receiver, monkeypatch):
    assert (await person.http.put("/api/push", json={"url": receiver.url})).status_code == 403
    # As if the name had stood for a public address when it was set.
    await queue.set_address(site.web.door.db, person.name, receiver.url, public_only=True)
    assert await person.edit("POST", "push/test") == {"failure": "NotPublic"}
    assert receiver.received == []

    async def resolved(url):
        return "127.0.0.1"

    monkeypatch.setattr(network, "public_address", resolved)
    named = receiver.url.replace("127.0.0.1", "localhost")
    await queue.set_address(site.web.door.db, person.name, named, public_only=True)
    assert await person.edit("POST", "push/test") == {"failure": None}
    assert receiver.received[0][0]["Host"].startswith("localhost:")


async def test_the_account_is_exported_and_then_erased(site, person, open_page):
    await person.say("Meine Tante Quirina wohnt in Zwiesel.")
    page = await open_account(person, open_page)
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Herunterladen").click()
    path = await (await download.value).path()
    assert (Archive(path).user, "Zwiesel" in path.read_text()) == (person.name, True)

    wrong = await person.http.request("DELETE", "/api/account", json={"user": "jemand"})
    assert wrong.status_code == 400
    await page.get_by_role("button", name="Löschen …").click()
    await page.keyboard.type(f"{person.name}\n")

    await expect(page.locator(".gate h1")).to_have_text("Dein Konto ist gelöscht")
    assert (await site.web.door.whereabouts(person.name, "nova")).pair is None
    assert (await person.http.get("/api/session")).status_code == 401
