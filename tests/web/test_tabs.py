"""A browser's tabs share one cookie, but none writes into another user's account."""

import pytest
from playwright.async_api import expect
from websockets.exceptions import InvalidStatus

from novaberg_gateway.http.auth import COOKIE
from tests.web.chatting import PHONE, say


async def texts(person):
    return [turn["text"] for turn in (await person.get("transcript"))["turns"]]


async def test_a_tab_closes_when_another_user_signs_in(site, person, open_page):
    first = await open_page(await person.link(), **PHONE)
    await say(first, "Ich mag Quitten.")
    await first.get_by_label("Nachricht", exact=True).fill("Mein Entwurf")

    async with site.person() as other:
        second = await first.context.new_page()
        await second.goto(await other.link())
        await expect(first.locator(".gate h1")).to_contain_text(other.name)
        await expect(first.locator("body")).not_to_contain_text("Quitten")
        await expect(second.get_by_label("Nachricht", exact=True)).to_have_value("")
        await say(second, "Guten Tag!")

        assert (await texts(person), await texts(other)) == (["Ich mag Quitten."], ["Guten Tag!"])


async def test_a_tab_that_has_not_noticed_is_refused(site, person, open_page):
    first = await open_page(await person.link())
    await say(first, "Ich wohne in Gotha.")
    await expect(first.locator(".chip")).to_be_visible()

    async with site.person() as other:
        await other.say("Ich wohne in Gera.")
        await first.context.add_cookies([{"name": COOKIE, "value": other.token, "url": first.url}])
        await first.locator(".chip button").click()

        await expect(first.locator(".gate h1")).to_contain_text(other.name)
        (line,) = (await other.get("transcript"))["turns"]
        assert [write["zustand"] for write in line["writes"]] == ["gilt"]
        with pytest.raises(InvalidStatus, match="401"):
            async with site.web.chat(other.token, f"as={person.name}"):
                pass


async def test_a_new_link_of_the_same_user_keeps_the_tab_and_replaces_the_device(person, open_page):
    first = await open_page(await person.link())
    await say(first, "Hallo!")
    second = await first.context.new_page()
    await second.goto(await person.link())
    await expect(second.locator(".reply")).to_have_count(1)

    await say(first, "Bist du noch da?")

    await expect(second.locator(".reply")).to_have_count(2)
    assert [device["kind"] for device in await person.get("devices")] == ["token", "session"]
