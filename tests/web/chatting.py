"""Using the page Gespräch."""

from playwright.async_api import expect

PHONE = {"viewport": {"width": 390, "height": 780}}


async def write(page, text):
    await page.get_by_label("Nachricht", exact=True).fill(text)
    await page.keyboard.press("Enter")


async def say(page, text):
    """Write, and wait for the reply."""
    await write(page, text)
    reply = page.locator(".exchange", has_text=text).last.locator(".reply")
    await expect(reply).to_be_visible()
    return reply
