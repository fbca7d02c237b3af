from playwright.async_api import expect

from tests.support.imports import FILES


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
