"""One-time links, and the devices that they sign in."""

import asyncio
from datetime import timedelta

import sqlalchemy as sa
from playwright.async_api import expect

from novaberg_gateway.store.accounts import LINK_LIFETIME
from novaberg_gateway.store.tables import tokens


async def redeem(site, link, **options):
    async with site.web.http() as http:
        return await http.post("/api/session", json={"secret": link.partition("=")[2]}, **options)


async def test_a_link_signs_in_one_device_even_if_several_open_it_at_once(site, person):
    link = await person.link()
    responses = await asyncio.gather(*(redeem(site, link) for _ in range(3)))
    assert sorted(response.status_code for response in responses) == [204, 401, 401]


async def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_secure_under_tls(site, person):
    origin = {"Origin": site.web.url.replace("http", "https")}
    plain = (await redeem(site, await person.link())).headers["set-cookie"]
    secure = (await redeem(site, await person.link(), headers=origin)).headers["set-cookie"]

    assert {"HttpOnly", "SameSite=strict"} <= set(plain.split("; "))
    assert set(secure.split("; ")[1:]) - set(plain.split("; ")) == {"Secure"}


async def test_an_unused_link_is_no_token_and_expires(site, person):
    link = await person.link()
    async with site.web.http(link.partition("=")[2]) as http:
        assert (await http.get("/api/session")).status_code == 401

    long_ago = sa.func.now() - LINK_LIFETIME - timedelta(minutes=1)
    await site.web.door.db.execute(
        tokens.update().where(tokens.c.user == person.name).values(created=long_ago)
    )

    assert (await redeem(site, link)).json()["link"] == "expired"
    assert [device["kind"] for device in await person.get("devices")] == ["token"]


async def test_a_spent_or_revoked_link_says_so(site, person, open_page):
    spent, revoked = await person.link(), await person.link()
    await redeem(site, spent)
    await person.http.delete(f"/api/devices/{(await person.get('devices'))[-1]['id']}")

    page = await open_page(spent)
    await expect(page.get_by_role("heading")).to_have_text("Dieser Link wurde schon benutzt")
    await page.goto(revoked)
    await expect(page.get_by_role("heading")).to_have_text("Dieser Link wurde widerrufen")


async def test_one_device_is_revoked_alone(person, open_page):
    laptop, phone = await open_page(await person.link()), await open_page(await person.link())
    await expect(phone.get_by_text("Hier ist Nova.")).to_be_visible()
    assert "anmelden" not in phone.url
    await phone.get_by_label("Nachricht", exact=True).fill("Ein Entwurf")

    await laptop.get_by_role("link", name="Konto").click()
    await laptop.get_by_role("button", name="Widerrufen").last.click()
    await laptop.get_by_role("dialog").get_by_role("button", name="Widerrufen").click()
    await expect(laptop.get_by_role("button", name="Widerrufen")).to_have_count(1)

    await expect(phone.get_by_role("heading")).to_have_text("Du bist abgemeldet")
    assert await phone.evaluate("localStorage.length") == 0
