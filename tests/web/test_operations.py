"""The page Betrieb."""

from uuid import uuid4

import pytest
import sqlalchemy as sa
from playwright.async_api import expect

from novaberg_contracts import subjects
from novaberg_contracts.fakten import FactsOrdered
from novaberg_contracts.mesh import DeadLetterRequest
from tests.web.chatting import PHONE


@pytest.mark.parametrize("server", ["Postgres", "NATS"])
async def test_a_paused_server_is_named_also_after_a_reload(site, person, open_page, server):
    page = await open_page(await person.link(operator=True), **PHONE)
    await page.get_by_role("link", name="Betrieb").click()
    headline = page.locator(".findings")
    await expect(page.locator(".service")).to_have_count(9)

    with site.paused(server):
        await expect(headline.locator(".verdict")).to_have_text(f"{server} antwortet nicht")
        await page.reload()
        await expect(headline.locator(".verdict")).to_have_text(f"{server} antwortet nicht")
        card = page.get_by_role("region", name="fakten")
        await expect(card).to_contain_text(f"wartet auf {server}")
        await expect(card.locator("div", has_text="Ausgang").last).to_contain_text("unbekannt")
        await expect(page.locator("main")).not_to_contain_text("Starte")

    await expect(headline).not_to_contain_text(server)
    assert (await person.say("Hallo!")).failed == ()


async def test_an_outage_lets_no_revoked_operator_in(site):
    async with site.person(operator=True) as operator:
        await operator.get("health")
        await site.web.door.accounts.revoke(operator.name)

    assert site.web.door.accounts.remembered_operator(operator.token) is None


async def test_a_stopped_service_comes_first_in_red_and_recovers(site, person, open_page):
    page = await open_page(await person.link(operator=True), **PHONE)
    await page.get_by_role("link", name="Betrieb").click()
    await expect(page.locator(".service")).to_have_count(9)

    async with site.service_stopped() as service:
        await expect(page.locator(".findings .verdict").first).to_have_text(
            "Nicht bereit: Kalender"
        )
        await expect(page.locator(".service").first).to_have_attribute("aria-label", service)
        panel = page.get_by_role("region", name=service)
        await expect(panel).to_contain_text("Läufe je Minuteunbekannt")
        await expect(panel).to_have_css("border-color", "rgb(178, 58, 50)")

    await expect(panel).to_have_attribute("data-state", "good")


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
