"""The web app, used in a real browser."""

import asyncio
import json
import re
from functools import partial

from playwright.async_api import expect

from tests.web.chatting import say, write

MARKUP = "Ska <img src=x onerror=alert(1)><b>fett</b>"
TABS = ("menschen", "regeln", "erlebtes", "profile")
EVERYDAY = ("heute", "kalender", "listen")
PAGES = ("gespraech", *EVERYDAY, "gefuehle", *(f"gedaechtnis/{tab}" for tab in TABS), "konto")


async def test_a_fact_corrected_in_the_mappe_is_used_by_the_next_reply(person, open_page):
    await person.say("Meine Schwester Frida wohnt in Gotha.")
    page = await open_page(await person.link())

    await page.get_by_role("link", name="Gedächtnis").click()
    await page.get_by_role("link", name="Frida").press("Enter")
    await page.locator("summary", has_text="Gotha").press("Enter")
    await expect(page.locator(".history q")).to_contain_text("wohnt in Gotha")
    await page.get_by_role("button", name="Korrigieren").press("Enter")
    await page.keyboard.type("Gera\n")
    await expect(page.locator("summary", has_text="Gera")).to_be_visible()

    await page.get_by_role("link", name="Gespräch", exact=True).click()
    reply = await say(page, "Wo wohnt Frida?")
    await expect(reply).to_contain_text("Gera")
    await reply.get_by_role("button", name="Warum diese Antwort?").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Frida · Wohnort: Gera")


async def test_the_memory_page_shows_what_she_learns_until_it_is_in_use(person, open_page):
    page = await open_page(await person.link())
    await say(page, "Hallo!")
    await page.get_by_role("link", name="Gedächtnis").click()
    await expect(page.get_by_text("Noch niemand da")).to_be_visible()

    await person.say("Meine Schwester Frida wohnt in Gotha.")
    await expect(page.get_by_role("link", name="Frida").first).to_be_visible()

    await page.get_by_label("Suchen").fill("Got")
    await person.say("Mein Bruder heißt Arne.", "Arne wohnt in Suhl.")
    await expect(page.locator(".toast", has_text="Suhl")).to_be_visible()
    await expect(page.get_by_label("Suchen")).to_have_value("Got")


async def test_a_question_is_answered_with_a_button(person, open_page):
    await person.say("Meine Schwester Frida wohnt in Gotha.", "Meine Kollegin heißt auch Frida.")
    page = await open_page(await person.link())
    await say(page, "Frida spricht Dänisch.")

    await page.get_by_role("button", name="(Kollegin)").click()
    await expect(page.locator(".reply").last).to_contain_text("Dänisch")
    await say(page, "Antworte ab jetzt ohne Emojis.")
    await page.get_by_role("button", name="Ja", exact=True).click()

    await expect(page.locator(".reply")).to_have_count(6)
    await expect(page.locator(".choices button")).to_have_count(0)
    assert len((await person.get("directives"))["direktiven"]) == 1


async def test_a_broken_connection_loses_and_doubles_nothing(person, open_page):
    page, line = await open_page(), {"state": "breaks"}

    async def relay(socket):
        if line["state"] == "down":
            return await socket.close()
        server = socket.connect_to_server()

        async def pass_on(frame):
            # The gateway has stored the message, but the page never hears of it.
            if line["state"] == "breaks" and json.loads(frame)["type"] == "accepted":
                line["state"] = "down"
                await socket.close()
            elif line["state"] == "up":
                socket.send(frame)

        return server.on_message(pass_on)

    await page.route_web_socket(re.compile("/ws/chat"), relay)
    await page.goto(await person.link())
    await write(page, "Guten Morgen!")
    await expect(page.get_by_text("Keine Verbindung")).to_be_visible()
    await person.say("Das kommt vom Telefon.")
    await write(page, "Bist du noch da?")
    await page.reload()
    line["state"] = "up"

    texts = ["Guten Morgen!", "Das kommt vom Telefon.", "Bist du noch da?"]
    await expect(page.locator(".reply")).to_have_count(3)
    await expect(page.locator(".said")).to_have_text([f"Du: {text}" for text in texts])
    assert [turn["text"] for turn in (await person.get("transcript"))["turns"]] == texts


async def test_sentences_are_shown_until_the_reply_replaces_them(person, open_page):
    page, held = await open_page(), asyncio.Queue()

    def relay(socket):
        def pass_on(frame):
            kind = json.loads(frame)["type"]
            if kind == "reply":
                held.put_nowait(partial(socket.send, frame))
            elif kind != "notice":  # It would make the page read the reply from the transcript.
                socket.send(frame)

        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket(re.compile("/ws/chat"), relay)
    await page.goto(await person.link())
    await expect(page.get_by_text("Hier ist Nova.")).to_be_visible()
    await write(page, "Mein Bruder Ole wohnt in Celle.")
    await expect(page.locator(".provisional")).to_contain_text("Celle")

    (await held.get())()

    await expect(page.locator(".words")).to_have_count(1)
    await expect(page.locator(".reply")).to_contain_text("Celle")


async def test_a_calendar_file_is_read_in(person, open_page):
    event = "BEGIN:VEVENT\nUID:1\nSUMMARY:Imkerkurs\nDTSTART:20400512T080000Z\nEND:VEVENT"
    ics = f"BEGIN:VCALENDAR\nVERSION:2.0\n{event}\nEND:VCALENDAR\n".encode()
    page = await open_page(await person.link())
    await page.get_by_role("link", name="Kalender").click()
    picker = page.locator("input[type=file]")

    await picker.set_input_files({"name": "a.ics", "mimeType": "", "buffer": b"kein Kalender"})
    await expect(page.locator(".toast")).to_contain_text("keine lesbare Kalenderdatei")
    await picker.set_input_files({"name": "b.ics", "mimeType": "", "buffer": ics})

    await expect(page.get_by_role("dialog")).to_contain_text("Neu1")
    await expect(page.locator(".agenda")).to_contain_text("12. Mai 204010:00Imkerkurs")


async def test_a_message_that_is_too_long_stays_in_the_field(person, open_page):
    page = await open_page(await person.link())
    await write(page, "a" * 8001)
    await expect(page.locator(".toast")).to_contain_text("8.000")
    await expect(page.get_by_label("Nachricht", exact=True)).to_have_value("a" * 8001)


async def test_markup_stays_text_and_every_page_fits_a_phone(site, person, open_page):
    await person.say("Mein Bruder Ole mag Jazz.", "Leg eine Packliste mit Zelt an.", MARKUP)
    (note,) = (await person.get("notes"))["notes"]
    await person.edit("PUT", f"notes/{note['id']}", elemente=["Zelt", MARKUP])
    await person.edit("PUT", f"facts/{(await person.fact('Ole', 'mag'))['id']}", wert=MARKUP)
    ole = await person.entity("Ole")
    page, asked, shown = await open_page(viewport={"width": 360, "height": 700}), [], []
    page.on("request", lambda request: asked.append(request.url))
    await page.goto(await person.link())
    await expect(page.locator(".reply")).to_have_count(3)

    for path in (*PAGES, f"gedaechtnis/menschen/{ole}"):
        await page.goto(f"{site.web.url}/#/{path}")
        await expect(
            page.locator(f"[aria-current=page][href$='{path.removesuffix(f'/{ole}')}']").last
        ).to_be_visible()
        await expect(page.locator("[aria-busy]")).to_have_count(0)
        await expect(page.locator("main img[src=x], main b:text('fett'), .failure")).to_have_count(
            0
        )
        assert await page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth")
        shown += [path] * (MARKUP in await page.locator("main").inner_text())

    assert {"gespraech", "listen", f"gedaechtnis/menschen/{ole}"} <= set(shown)
    assert all(url.startswith(site.web.url) for url in asked)
    parsing = (
        "() => { try { document.body.innerHTML = '<b>'; } catch (error) { return error.name; } }"
    )
    assert await page.evaluate(parsing) == "TypeError"
