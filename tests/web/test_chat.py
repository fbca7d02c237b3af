"""The page Gespräch."""

import json
import re
from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from novaberg_contracts.gateway import Tick
from tests.web.chatting import PHONE, say, write

NOTIFICATIONS = """
    window.raised = [];
    window.Notification = class {
        static permission = "granted";
        constructor(title, { body }) { raised.push(body); }
        close() {}
    };
"""


async def let_time_pass(site, person, minutes):
    door = site.web.door
    address = await door.address(person.name, "nova")
    at = datetime.now(UTC) + timedelta(minutes=minutes)
    await door.settled(address, turn := await door.send(address, Tick(), at=at))
    return turn


async def test_a_chip_takes_back_its_own_write(person, open_page):
    page = await open_page(await person.link(), **PHONE)
    await say(page, "Ich wohne in Gotha. Trag für übermorgen um 16 Uhr den Zahnarzt ein.")

    await page.locator(".chip", has_text="Zahnarzt").get_by_role("button").click()

    await expect(page.locator(".chip", has_text="Zahnarzt")).to_contain_text("zurückgenommen")
    await expect(page.locator(".chip", has_text="Gotha").get_by_role("button")).to_be_visible()
    assert (await person.get("calendar"))["entries"] == []


async def test_the_search_takes_words_literally_and_finds_nothing_forgotten(person):
    await person.say("Der ÄRGER war 100 % umsonst.", "Der Ärger mit Ole ist vorbei.", "Na_ja.")

    async def found(q):
        return [line["turn"] for line in (await person.get("transcript/search", q=q))["turns"]]

    assert [await found(q) for q in ("ärger der", "%", "a_j", "ole ärger")] == [
        [2, 1],
        [1],
        [3],
        [2],
    ]
    await person.edit("DELETE", "turns/2")
    assert await found("Ole") == []


async def test_an_old_message_is_found_and_the_place_survives_a_reconnect(person, open_page):
    page, sockets = await open_page(**PHONE), []
    await person.say("Der Schlüssel liegt unterm Blumentopf.", *["Danke!"] * 41)
    await page.route_web_socket(
        re.compile("/ws/chat"), lambda socket: sockets.append(socket) or socket.connect_to_server()
    )
    await page.goto(await person.link())
    await page.get_by_label("Im Gespräch suchen").click()
    await page.keyboard.type("blumen")
    await page.locator(".hit", has=page.locator("mark")).click()
    await expect(page.locator(".found")).to_contain_text("Blumentopf")
    await expect(page.locator(".found")).to_be_in_viewport()

    await page.get_by_label("Zum Ende").click()
    await page.get_by_role("button", name="Frühere Nachrichten").click()
    await expect(page.locator(".reply")).to_have_count(42)
    read = page.locator("[data-turn='3']")
    place = await read.bounding_box()
    await expect(read).to_be_in_viewport()
    await sockets[0].close()
    await person.say("Das kommt vom Telefon.")

    await expect(page.locator(".reply")).to_have_count(43)
    assert await read.bounding_box() == place


async def test_it_opens_offline_and_keeps_drafts_and_unsent_messages(person, open_page):
    page = await open_page(await person.link(), service_workers="allow", **PHONE)
    await page.evaluate("navigator.serviceWorker.ready")
    await expect(page.get_by_text("Hier ist Nova.")).to_be_visible()
    device, url = page.context, page.url
    await device.set_offline(True)
    await expect(page.get_by_text("Keine Verbindung")).to_be_visible()
    await write(page, "Das kommt aus dem Tunnel.")
    await page.get_by_label("Nachricht", exact=True).fill("Und das ist erst ein")
    await page.close()

    page = await device.new_page()
    await page.goto(url)
    await expect(page.locator(".said.waiting")).to_contain_text("Tunnel")
    await expect(page.get_by_label("Nachricht", exact=True)).to_have_value("Und das ist erst ein")
    await device.set_offline(False)

    await expect(page.locator(".reply")).to_have_count(1)
    manifest = await (await device.new_cdp_session(page)).send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert (await person.http.get(icon["src"])).headers["content-type"] == icon["type"]


async def test_a_silent_connection_is_noticed(person, open_page):
    page = await open_page()
    await page.clock.install()
    await page.route_web_socket(re.compile("/ws/chat"), lambda socket: None)
    await page.goto(await person.link())
    await expect(page.get_by_text("Hier ist Nova.")).to_be_visible()

    await page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=29))

    await expect(page.get_by_text("Keine Verbindung")).to_be_visible()


async def test_a_reminder_marks_the_app_and_leaves_a_question_open(site, person, open_page):
    await person.say("Erinnere mich in 2 Minuten an den Kuchen.", "Antworte ab jetzt ohne Emojis.")
    page = await open_page(**PHONE)
    await page.add_init_script(NOTIFICATIONS)
    await page.goto(await person.link())
    await expect(page.locator(".reply")).to_have_count(2)
    await page.get_by_role("link", name="Konto").click()

    await let_time_pass(site, person, 3)
    await expect(page).to_have_title("(1) Konto · Novaberg")
    await expect(page.locator(".badge")).to_be_visible()
    assert ["Kuchen" in body for body in await page.evaluate("raised")] == [True]
    await page.get_by_role("link", name="Gespräch").click()
    await expect(page).to_have_title("Gespräch · Novaberg")

    await page.get_by_role("button", name="Später erinnern").click()
    await page.get_by_role("button", name="Erinnern", exact=True).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await page.get_by_role("button", name="Ja", exact=True).click()
    await expect(page.locator(".chip", has_text="Emojis")).to_be_visible()
    await let_time_pass(site, person, 15)
    await expect(page.locator(".reminder", has_text="Kuchen")).to_have_count(2)


async def test_snoozing_leaves_the_appointment_where_it_is(site, person):
    await person.say("Trag in 90 Minuten den Friseur ein.")
    (before,) = (await person.get("calendar"))["entries"]
    turn = await let_time_pass(site, person, 70)

    outcomes = [await person.edit("POST", f"turns/{turn}/snooze", minuten=m) for m in (5, 10)]

    reminder, after = (await person.get("calendar"))["entries"]
    assert [outcome["ausgang"] for outcome in outcomes] == ["geaendert", "geaendert"]
    assert (reminder["typ"], reminder["titel"], after) == ("erinnerung", "Friseur", before)
    assert (await person.http.post("/api/turns/1/snooze", json={})).status_code == 404


async def test_what_is_forgotten_leaves_every_open_screen(person, open_page):
    await person.say("Notiere: Das WLAN-Passwort ist Kolibri55.")
    laptop, phone = (
        await open_page(await person.link()),
        await open_page(await person.link(), **PHONE),
    )
    lists = await laptop.context.new_page()
    await lists.goto(f"{person.web.url}/#/listen")
    await laptop.get_by_label("Im Gespräch suchen").click()
    await laptop.keyboard.type("WLAN")
    for screen in (laptop.get_by_role("dialog"), phone.locator("body"), lists.locator("body")):
        await expect(screen).to_contain_text("Kolibri55")

    await write(phone, "Vergiss das mit dem WLAN-Passwort.")

    for page in (laptop, phone, lists):
        await expect(page.locator("body")).not_to_contain_text("Kolibri55")
    await expect(phone.locator(".reply")).to_contain_text("vergessen")


async def test_an_answer_links_to_its_source_and_shows_it_as_it_was(person, open_page):
    await person.say(
        "die leiter steht jetzt hinterm schuppen",
        "Mein Bruder Ole wohnt in Celle.",
        "wo ist die leiter",
        "Wo wohnt Ole?",
        "Ole wohnt jetzt in Suhl.",
    )
    page = await open_page(await person.link(), **PHONE)

    await page.locator("[data-turn='3'] .sources a").first.click()
    await expect(page.locator(".found .said")).to_contain_text("hinterm schuppen")
    await page.go_back()
    await expect(page.locator(".found .said")).to_contain_text("wo ist die leiter")
    await page.locator("[data-turn='4']").get_by_role("button", name="Warum").click()

    drawer = page.get_by_role("dialog")
    await expect(drawer.locator(".lead")).to_contain_text("aus den Fakten")
    await expect(drawer.get_by_role("listitem").first).to_contain_text("Celleinzwischen geändert")
    await expect(drawer).not_to_contain_text("früher")
    await expect(drawer.get_by_text("Insgesamt")).to_be_hidden()


async def test_every_kind_of_reply_is_explained_in_a_sentence(site, person):
    expected = {
        "Ich wohne in Gotha.": "daraus etwas gemerkt",
        "Wo arbeitet meine Tante?": "nichts gefunden",
        "Erinnere mich in 2 Minuten an den Kuchen.": "ausgeführt",
        "Danke!": "ohne etwas nachzuschlagen",
        "Trag den Friseur ein.": "nachgefragt",
    }
    await person.say(*expected)
    await let_time_pass(site, person, 3)

    for turn, words in enumerate((*expected.values(), "Erinnerung fällig"), start=1):
        assert words in (await person.get(f"turns/{turn}/trace"))["gruende"][0]
