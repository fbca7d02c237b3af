"""The page Betrieb."""

import asyncio
import threading
from contextlib import asynccontextmanager
from uuid import uuid4

import pytest
import sqlalchemy as sa
from playwright.async_api import expect

from novaberg_contracts import subjects
from novaberg_contracts.fakten import FactsOrdered
from novaberg_contracts.mesh import DeadLetterRequest
from novaberg_mesh.storage import database
from tests.support.model_server import MODEL, ModelServer, Reply
from tests.web.chatting import PHONE, write


@pytest.fixture
async def findings(person, open_page):
    page = await open_page(await person.link(operator=True), **PHONE)
    await page.get_by_role("link", name="Betrieb").click()
    await expect(page.locator(".service")).to_have_count(9)
    return page.locator(".findings")


@asynccontextmanager
async def refusing_writes(db, condition):
    """Postgres fails each commit of the gateway with that error, and answers every read."""
    for statement in (
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN RAISE {condition}; END $$",
        "CREATE TRIGGER refusing BEFORE INSERT ON turns FOR EACH ROW EXECUTE FUNCTION refuse()",
    ):
        await db.execute(sa.text(statement))
    try:
        yield
    finally:
        await db.execute(sa.text("DROP FUNCTION refuse CASCADE"))


@pytest.mark.parametrize("server", ["Postgres", "NATS"])
async def test_a_paused_server_is_named_also_after_a_reload(site, person, findings, server):
    page, headline = findings.page, findings.locator(".verdict")

    with site.paused(server):
        await expect(headline).to_have_text(f"{server} antwortet nicht")
        await page.reload()
        await expect(headline).to_have_text(f"{server} antwortet nicht")
        card = page.get_by_role("region", name="fakten")
        await expect(card).to_contain_text(f"wartet auf {server}")
        await expect(card.locator("div", has_text="Ausgang").last).to_contain_text("unbekannt")
        await expect(page.locator("main")).not_to_contain_text("Starte")

    await expect(findings).not_to_contain_text(server)
    assert (await person.say("Hallo!")).failed == ()


async def test_an_outage_lets_no_revoked_operator_in(site):
    async with site.person(operator=True) as operator:
        await operator.get("health")
        await site.web.door.accounts.revoke(operator.name)

    assert site.web.door.accounts.remembered_operator(operator.token) is None


async def test_a_stopped_service_comes_first_in_red_and_recovers(site, findings):
    page = findings.page

    async with site.service_stopped() as service:
        await expect(findings.locator(".verdict").first).to_have_text("Nicht bereit: Kalender")
        await expect(page.locator(".service").first).to_have_attribute("aria-label", service)
        panel = page.get_by_role("region", name=service)
        await expect(panel).to_contain_text("Läufe je Minuteunbekannt")
        await expect(panel).to_have_css("border-color", "rgb(178, 58, 50)")

    await expect(panel).to_have_attribute("data-state", "good")


async def test_a_hanging_and_a_failing_model_change_the_headline(site, person, findings):
    address, patience = await site.web.door.address(person.name, "nova"), threading.Event()
    with ModelServer() as server:
        server.script(Reply(status=500, delay=patience))
        async with site.service_stopped("responder"):
            await site.start_service("responder", llm=server.url, model=MODEL, model_timeout=9)
            turn = asyncio.create_task(site.web.door.talk(address, "Heute scheint die Sonne."))
            await expect(findings).to_contain_text("Das Sprachmodell antwortet seit")
            patience.set()
            await expect(findings).to_contain_text("fällt ausSein Server meldet HTTP 500")
            await turn


async def test_refused_writes_and_a_full_disk_change_the_headline(
    site, person, open_page, findings, monkeypatch
):
    monkeypatch.setattr(database, "_FULL_SECONDS", 4)
    chat = await open_page(await person.link())

    async with refusing_writes(site.web.door.db, "data_corrupted"):
        await write(chat, "Ich wohne in Zwiesel.")
        await expect(findings).to_contain_text("Fehler in den letzten 5 Minuten: Zugang")
    await expect(chat.locator(".reply")).to_have_count(1)

    async with refusing_writes(site.web.door.db, "disk_full"):
        await write(chat, "Wo wohne ich?")
        headline = findings.locator(".verdict").first
        await expect(headline).to_have_text("Novaberg kann nichts speichern")
    await expect(chat.locator(".reply").nth(1)).to_contain_text("Zwiesel")
    await expect(findings).not_to_contain_text("nichts speichern")


async def test_dead_letters_are_explained_retried_and_discarded_one_by_one(site, person, open_page):
    door, page = site.web.door, await open_page(await person.link(operator=True), **PHONE)
    pair = (await door.address(person.name, "nova")).pair
    change = "ALTER TABLE fakten.mesh_outbox {} CONSTRAINT refusing {}"
    await door.db.execute(sa.text(change.format("ADD", f"CHECK (subject !~ '{pair}.*triple')")))
    await person.say("Ich wohne in Zwiesel.")
    await page.get_by_role("link", name="Betrieb").click()
    await expect(page.locator(".findings")).to_contain_text("liegen geblieben")
    await page.locator(".service").first.get_by_role("button").click()
    letters = page.locator(".letter")
    await expect(letters).to_contain_text(person.name)
    await door.db.execute(sa.text(change.format("DROP", "")))
    for unreadable in (b"Zwiesel", b"Zwiesel?"):
        subject = subjects.event(uuid4().hex, FactsOrdered.event_type)
        await door.mesh.client.append(subject, uuid4().hex, unreadable)
    await expect(letters).to_have_count(3)
    await expect(page.get_by_role("dialog")).not_to_contain_text("Zwiesel")

    await letters.first.get_by_role("button", name="Nachholen").click()
    await expect(letters.first).to_contain_text("Nachgeholt.")
    for letter, left in ((letters.nth(1), 1), (letters.nth(2), 0)):
        await letter.get_by_role("button", name="Verwerfen").click()
        await page.get_by_role("button", name="Verwerfen", exact=True).dblclick()
        await expect(letter).to_contain_text("Verworfen.")
        assert (await door.mesh.client.dead_letters("fakten", DeadLetterRequest())).total == left
