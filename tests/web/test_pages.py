"""Heute, Kalender, Listen, Gedächtnis and Gefühle, used on a phone in a real browser."""

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

BERLIN = ZoneInfo("Europe/Berlin")


def day(count):
    return datetime.now(BERLIN).date() + timedelta(days=count)


@pytest.fixture
def visit(site, person, open_page):
    async def visit(path):
        page = await open_page(await person.link(), viewport={"width": 360, "height": 740})
        await expect(page.get_by_role("link", name="Heute")).to_be_visible()
        await page.goto(f"{site.web.url}/#/{path}")
        return page

    return visit


async def fits(page):
    wide = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    return await page.locator("main, dialog").evaluate_all(wide) == 0


async def confirm(page, action):
    await page.get_by_role("dialog").get_by_role("button", name=action, exact=True).click()
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_today_shows_entries_birthdays_lists_and_what_she_will_ask(person, visit):
    birthday = day(3)
    await person.edit("POST", "calendar", titel="Sperrmüll", zeit={"tag": str(day(0))})
    await person.say(
        f"Meine Tante Ilse ist am {birthday:%d.%m.}{birthday.year - 60} geboren.",
        "Übermorgen werde ich am Knie operiert.",
    )
    page = await visit("heute")

    await expect(page.locator(".entry").first).to_contain_text("Sperrmüll")
    await expect(page.get_by_role("region", name="Geburtstage")).to_contain_text("Ilse wird 60")
    await expect(page.get_by_role("region", name="fragen will")).to_contain_text("Knie")
    await person.say("Setz Senf auf die Einkaufsliste.")
    await expect(page.get_by_role("region", name="Offene Listen")).to_contain_text("Senf")
    assert await fits(page)

    await page.get_by_role("link", name="Ilse").click()
    await expect(page.locator(".birthday")).to_contain_text("59 Jahre")


async def test_a_series_is_added_and_one_occurrence_moved_and_another_deleted(visit):
    page = await visit("kalender")
    dialog, hours = page.get_by_role("dialog"), page.locator(".entry .hours")
    await page.get_by_role("button", name="Neuer Eintrag").click()
    await dialog.get_by_label("Titel").fill("Chor")
    await dialog.get_by_label("Tag", exact=True).fill(str(day(3)))
    await dialog.get_by_label("Von").fill("19:00")
    await dialog.get_by_label("Wiederholung").select_option("Wöchentlich")
    await expect(page.locator(".preview")).to_contain_text(re.compile("19:00.*wöchentlich"))
    assert await fits(page)
    await confirm(page, "Eintragen")
    await expect(hours).to_have_text(["19:00"] * 4)

    await hours.nth(1).click()
    await dialog.get_by_role("button", name="Verschieben").click()
    await dialog.get_by_label("In Worten").check()
    await dialog.get_by_label("Wann").fill("eine Stunde später")
    await expect(page.locator(".preview")).to_contain_text("20:00")
    await confirm(page, "Verschieben")
    await expect(hours).to_have_text(["19:00", "20:00", "19:00", "19:00"])

    await hours.first.click()
    await dialog.get_by_role("button", name="Löschen").click()
    await confirm(page, "Löschen")
    await expect(hours).to_have_text(["20:00", "19:00", "19:00"])

    await page.goto(f"{page.url}/monat/{day(17)}")
    await expect(page.locator(".cell[aria-pressed=true]")).to_contain_text("Chor")
    assert await fits(page)
    await hours.click()
    await dialog.get_by_role("button", name="Löschen").click()
    await dialog.get_by_label("Die ganze Serie").check()
    await confirm(page, "Löschen")
    await expect(page.locator(".marks i")).to_have_count(0)


async def test_a_list_is_ticked_off_and_added_to_while_it_changes_elsewhere(person, visit):
    await person.say("Setz Milch, Brot und Senf auf die Einkaufsliste.")
    page = await visit("listen")
    line = page.get_by_placeholder("Hinzufügen")

    await page.get_by_label("Milch").check()
    await page.get_by_label("Brot").check()
    await page.get_by_label("Brot").uncheck()
    await line.fill("Kü")
    await person.say("Setz Reis auf die Einkaufsliste.")
    await expect(page.get_by_label("Reis")).to_be_visible()
    await page.keyboard.type("mmel\n")

    await expect(page.locator(".checklist li")).to_have_count(5)
    await expect(page.locator("[aria-busy]")).to_have_count(0)
    await expect(page.get_by_label("Milch")).to_be_checked()
    (note,) = (await person.get("notes"))["notes"]
    assert sorted(note["elemente"]) == ["Brot", "Kümmel", "Reis", "Senf"]

    await person.edit("POST", "notes", name="Packliste")
    await page.get_by_label("Zu „Packliste“ hinzufügen").fill("Zelt")
    await page.keyboard.press("Enter")
    await page.get_by_label("Zelt").check()
    await expect(page.locator("[aria-busy]")).to_have_count(0)
    await expect(page.get_by_label("Zelt")).to_be_checked()
    assert (await person.get("notes"))["notes"][1]["elemente"] == []


async def test_forgetting_a_person_shows_beforehand_what_goes(person, visit):
    await person.say("Mein Bruder Ole wohnt in Celle.", "Ole hat mir sein Zelt geliehen.")
    page = await visit(f"gedaechtnis/menschen/{await person.entity('Ole')}")
    await expect(page.locator(".told .words")).to_contain_text(["Zelt", "Celle"])

    await page.get_by_role("button", name="Ganz vergessen").click()
    await expect(page.locator(".going q")).to_contain_text(["Celle", "Zelt"])
    await expect(page.locator(".going")).to_contain_text("Ole · Wohnort: Celle")
    assert len((await person.get("memories"))["memories"]) == 2
    await confirm(page, "Vergessen")

    assert (await person.get("memories"))["memories"] == []


async def test_a_merge_keeps_the_name_that_was_picked(person, visit):
    await person.say("Meine Schwester Frida wohnt in Gotha.", "Meine Kollegin Fritzi mag Jazz.")
    page = await visit(f"gedaechtnis/menschen/{await person.entity('Frida')}")
    dialog = page.get_by_role("dialog")

    await page.get_by_role("button", name="Zusammenlegen").click()
    await dialog.get_by_label("Dasselbe wie").fill("Fritzi")
    await dialog.get_by_role("button", name="Fritzi").click()
    await dialog.get_by_role("radio", name="Fritzi").check()
    await confirm(page, "Zusammenlegen")

    await expect(page.locator(".mappe > header h2")).to_have_text("Fritzi")
    assert "Gotha" in (await person.say("Wo wohnt Frida?")).reply


async def test_a_memory_is_found_and_leads_into_the_chat(person, visit):
    await person.say("Das Öl steht jetzt im Keller.", "Heute gab es Linsensuppe.")
    page = await visit("gedaechtnis/erlebtes")
    await expect(page.locator(".passages li")).to_have_count(2)

    await page.get_by_role("searchbox").fill("öl kell")

    await expect(page.locator(".passages .words")).to_have_text(["Das Öl steht jetzt im Keller."])
    await page.get_by_role("link", name="Im Gespräch").click()
    await expect(page.locator(".said", has_text="Keller")).to_be_in_viewport()


async def test_the_diary_has_gaps_and_a_day_is_opened_and_corrected(site, person, visit):
    address = await site.web.door.address(person.name, "nova")
    felt = [(-6, "freude"), (-5, "neutral"), (-4, "freude"), (-2, "wut"), (-1, "stress")]
    for count, emotion in felt:
        at, labels = datetime.combine(day(count), time(12), BERLIN), {"emotion": emotion}
        await site.web.door.talk(address, f"Das war Tag {-count}.", at=at, perception=labels)
    page = await visit("gefuehle")

    await expect(page.locator(".period")).to_have_count(5)
    line = await page.locator(".mood .line").get_attribute("d")
    assert re.findall("[A-Z]", line) == ["M", "L", "M", "L"]
    await page.get_by_role("button", name="Vor allem Wut").click()
    await expect(page.locator(".day-card .words")).to_have_text("Das war Tag 2.")
    await expect(page.locator(".day-card .words")).to_be_in_viewport()
    await page.get_by_role("button", name="Korrigieren").click()
    await page.get_by_role("radio", name="Hoffnung").check()
    await confirm(page, "Speichern")

    await expect(page.locator(".day-card")).to_contain_text("von dir korrigiert, statt Wut")
    await expect(page.locator(".legend")).to_contain_text("Hoffnung")
    assert await fits(page)
    await page.get_by_label("Monate").check()
    await page.get_by_role("button", name="Öffnen").first.click()
    await expect(page.get_by_label("Wochen")).to_be_checked()
