from novaberg_auftraege.service import service
from tests.support.mesh import running
from tests.support.orders import NO, UNCLEAR, YES, Orders, choice


async def test_an_entry_is_made_moved_by_pointing_and_deleted(user):
    outcome = await user.say("trag mir donnerstag halb drei physio ein")
    assert "Donnerstag, 25. März um 14:30 Uhr" in outcome.text
    await user.say("schieb das ne stunde nach hinten")
    assert await user.entries() == [("Physio", "25.03. 15:30")]
    await user.say("Physio fällt aus")
    assert await user.entries() == []


async def test_an_entry_that_only_resembles_the_named_one_is_asked_about(user):
    await user.say("Trag Freitag um 10 Elternabend Grundschule ein")
    assert (await user.say("Lösch den Termin Elternabend Gymnasium")).grund == "bestaetigung"
    assert len(await user.entries()) == 1
    await user.say("ja", YES)
    assert await user.entries() == []


async def test_news_about_no_entry_goes_unmentioned(user):
    outcome = await user.say("Die Heizung fällt aus")
    assert (outcome.grund, outcome.text) == ("kein_auftrag", "")


async def test_an_answer_may_change_the_hour_and_keep_the_day(user):
    asked = await user.say("baller mal sauna in den kalender, freitag 10 uhr")
    assert asked.ausgang == "rueckfrage"
    await user.say("ja, aber um elf", YES)
    assert await user.entries() == [("Sauna", "26.03. 11:00")]


async def test_an_impossible_date_is_asked_about(user):
    assert (await user.say("Trag am 31. Februar Kino ein")).grund == "unlesbar"
    assert await user.entries() == []
    await user.say("Samstag 20 Uhr")
    assert await user.entries() == [("Kino", "27.03. 20:00")]


async def test_a_conflict_within_one_message_becomes_a_question(user):
    await user.say("Trag Freitag um 10 Sauna ein und trag Freitag um 10 Kino ein")
    assert [outcome.grund for outcome in user.outcomes] == [None, "konflikt"]
    await user.say("nein", NO)
    assert await user.entries() == [("Sauna", "26.03. 10:00")]


async def test_a_duplicate_can_be_moved_instead(user):
    await user.say("Trag Freitag um 10 Sauna ein")
    assert (await user.say("Trag Freitag um 17 Uhr Sauna ein")).grund == "duplikat"
    await user.say("verschieben", choice(1))
    assert await user.entries() == [("Sauna", "26.03. 17:00")]


async def test_one_occurrence_of_a_series_moves_alone(user):
    await user.say("Trag jeden Dienstag um 18 Uhr Chor ein")
    assert (await user.say("Verschieb den Chor auf Mittwoch")).grund == "umfang_fehlt"
    await user.say("nur den einen")
    assert "Chor" not in (await user.say("Was steht am Dienstag an?")).text
    assert ("Chor", "31.03. 18:00") in await user.entries()


async def test_a_time_pointed_at_counts_from_when_it_was_said(user):
    user.chat("Ich habe morgen um 16 Uhr Massage")
    await user.say("trag das ein", after=11 * 3600)
    assert await user.entries() == [("Massage", "25.03. 16:00")]


async def test_an_absent_calendar_is_a_fault_and_the_other_orders_run():
    async with running(service) as mesh:
        user = Orders(mesh.pair())
        await user.say("Trag morgen Sauna ein und leg eine Packliste an")
        assert [outcome.ausgang for outcome in user.outcomes] == ["fehler", "abgeschlossen"]


async def test_a_wake_up_call_and_a_timer_are_reminders(user):
    await user.say("weck mich morgen um halb sieben")
    await user.say("stell einen Timer auf 10 Minuten")
    assert await user.entries() == [("Aufstehen", "25.03. 06:30"), ("Timer", "24.03. 14:11")]


async def test_a_bare_length_moves_an_entry(user):
    await user.say("Trag Freitag um 10 Physio ein")
    await user.say("Kannst du die Physio eine Stunde vorziehen?")
    assert await user.entries() == [("Physio", "26.03. 09:00")]


async def test_the_next_of_several_entries_can_be_picked_by_that_word(user):
    await user.say("Trag Montag um 9 Physio ein und trag Freitag um 10 Physio ein")
    assert (await user.say("Lösch die Physio")).grund == "mehrere_ziele"
    await user.say("nur den nächsten")
    assert await user.entries() == [("Physio", "29.03. 09:00")]


async def test_a_new_question_is_answered_while_a_choice_is_pending(user):
    await user.say("Trag Montag um 9 Physio ein und trag Freitag um 10 Physio ein")
    await user.say("Lösch die Physio")
    assert (await user.say("Was steht nächste Woche an?", UNCLEAR)).action == "read"
