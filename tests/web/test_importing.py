from playwright.async_api import expect

from tests.support.imports import APPLE, FILES, chatgpt, export
from tests.web.chatting import say


async def test_contacts_are_previewed_imported_merged_and_undone(person, open_page):
    await person.say("Meine Schwester Ida wohnt in Gotha.")
    page = await open_page(await person.link())
    await page.get_by_role("link", name="Konto").click()
    dialog = page.get_by_role("dialog")

    await page.locator("input[accept*=vcf]").set_input_files(FILES / "apple.vcf")
    await expect(dialog).to_contain_text("Geburtstage2")
    assert await person.get("imports") == {"imports": []}
    await dialog.get_by_role("button", name="Einlesen").click()
    await expect(page.get_by_role("button", name="Zusammenlegen")).to_be_visible()
    await page.get_by_role("button", name="Zusammenlegen").click()
    await expect(page.get_by_text("Sind das dieselben Personen?")).to_be_hidden()
    assert "4. Mai" in (await person.say("Wann hat meine Schwester Geburtstag?")).reply

    await page.get_by_role("button", name="Zurücknehmen").click()
    await dialog.get_by_role("button", name="Zurücknehmen").click()
    await expect(dialog).to_be_hidden()
    assert (await person.get("calendar"))["entries"] == []


async def test_earlier_chats_are_imported_and_shown_as_a_source(site, person, open_page):
    await person.say("Mein Bruder Timo wohnt in Kassel.")
    told = "Timo hat sich ein rotes Kajak gekauft."
    file = {"name": "chats.json", "mimeType": "application/json", "buffer": export(chatgpt(told))}
    page = await open_page(await person.link())
    await page.get_by_role("link", name="Konto").click()
    dialog = page.get_by_role("dialog")

    async with page.expect_file_chooser() as chooser:
        await page.get_by_role("button", name="Chats aus ChatGPT").click()
    await (await chooser.value).set_files(file)
    await expect(dialog.locator("dd").last).to_have_text("3. Juni 2025")
    await dialog.get_by_role("button", name="Einlesen").click()
    await expect(dialog).to_be_hidden()

    await page.goto(f"{site.web.url}/#/gedaechtnis/menschen/{await person.entity('Timo')}")
    await expect(page.locator(".told li", has_text=told)).to_contain_text("ChatGPT")
    await page.get_by_role("link", name="Gespräch", exact=True).click()
    reply = await say(page, "Was hat sich Timo gekauft?")
    await reply.get_by_role("button", name="03.06.2025, importiert").click()
    await expect(dialog.locator("section", has_text="Quellen")).to_contain_text(told)


async def test_a_contacts_lines_stand_on_its_own_page_and_bury_nothing(site, person, open_page):
    told = "Meine Schwester Ida wohnt in Gotha."
    await person.say(told)
    (await person.http.post("/api/contacts/import", content=APPLE)).raise_for_status()
    ids = {e["name"]: e["id"] for e in (await person.get("entities", limit=200))["entities"]}

    async def about(name):
        return [m["inhalt"] for m in (await person.get("memories", entity=ids[name]))["memories"]]

    assert await about("Ida") == [told]
    assert [line for line in await about("Ida Brändle") if "Ida Brändle" not in line] == []
    assert "Ehepartner von Ida Brändle: Jan Brändle" in await about("Jan Brändle")

    await person.edit("POST", f"entities/{ids['Ida Brändle']}/merge", other=ids["Ida"], name="Ida")
    (sister,) = (await person.get("entities", suche="Schwester"))["entities"]
    page = await open_page(await person.link())
    await page.get_by_role("link", name="Gedächtnis").click()
    await page.get_by_role("link", name="Erlebtes").click()
    await expect(page.locator(".passages .words")).to_have_text([told])
    await page.goto(f"{site.web.url}/#/gedaechtnis/menschen/{sister['id']}")
    await expect(page.get_by_role("region", name="Kontakten")).to_contain_text("171 2345678")
    await expect(page.locator(".told .words")).to_have_text([told])
