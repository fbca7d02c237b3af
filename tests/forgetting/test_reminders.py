"""An "Erinnerung" is an entry of the calendar, or something that she remembers."""


async def test_deleting_a_reminder_forgets_nothing(life):
    await life.say("Die Miete ist auf 740 Euro gestiegen.")
    await life.say("Erinnere mich am Freitag um 9 an die Miete.")

    await life.say("Lösch die Erinnerung an die Miete.")

    assert not (await life.holdings()).timeline
    assert "740" in await life.told()


async def test_without_such_a_reminder_her_memory_is_meant(life):
    await life.say("Der Abend in der Notaufnahme war furchtbar.")

    await life.say("Lösche die Erinnerung an den Abend in der Notaufnahme.", "Ja.")

    assert "Notaufnahme" not in await life.told()
