"""Orders as people write them. The conversation starts on Wednesday, 24 March."""

from novaberg_contracts.timeline import ListEntries
from novaberg_german.meaning.orders import read_requests
from tests.support.orders import NO, UNCLEAR, YES


async def test_order_words_at_the_end_hold_for_every_date(user):
    await user.say("chemie am 6.4. um 10, latein am 13.4. um 14.15 uhr, trag das mal ein")
    assert await user.entries() == [("Chemie", "06.04. 10:00"), ("Latein", "13.04. 14:15")]


async def test_second_thoughts_on_the_hour_make_no_second_entry(user):
    await user.say("optiker 7. april 9 uhr, ne moment, 10 uhr. bitte eintragen")
    assert await user.entries() == [("Optiker", "07.04. 10:00")]


async def test_a_plan_is_entered_with_the_reminder_that_hangs_on_it(user):
    await user.say(
        "am 8.4. um halb elf hab ich blutabnahme, "
        "erinner mich am abend vorher dass ich die überweisung einstecke"
    )
    assert await user.entries() == [
        ("Blutabnahme", "08.04. 10:30"),
        ("Überweisung einstecken", "07.04. 18:00"),
    ]


async def test_a_reminder_without_a_title_is_the_lead_time_of_its_entry(user):
    await user.say("Trag am 9.4. um 11 Uhr Optiker ein und erinnere mich am Abend vorher daran.")
    (entry,) = (await user.driver.ask(ListEntries())).entries
    assert (entry.titel, entry.vorlauf.minuten) == ("Optiker", 17 * 60)


async def test_a_time_may_hang_on_a_named_entry_or_on_the_last_one(user):
    await user.say("Trag Donnerstag um 9.40 Physio ein")
    await user.say("Trag Montag, gleiche Uhrzeit, Sauna ein")
    await user.say("Erinnere mich zwei Stunden nach der Physio an die Tropfen")
    assert await user.entries() == [
        ("Physio", "25.03. 09:40"),
        ("Sauna", "29.03. 09:40"),
        ("Tropfen", "25.03. 11:40"),
    ]


async def test_a_reminder_for_a_missing_entry_asks_when_that_is(user):
    assert "Wann" in (await user.say("Erinnere mich zwei Tage vor dem Notar")).text
    await user.say("am 14. April um 9")
    (entry,) = (await user.driver.ask(ListEntries())).entries
    assert (entry.titel, entry.zeit.local_start.day, entry.vorlauf.tage) == ("Notar", 14, 2)


async def test_a_reminder_without_a_time_asks_for_it(user):
    assert (await user.say("Erinnere mich daran, die Reifen zu prüfen")).grund == "zeit_fehlt"
    await user.say("Samstag um zehn")
    assert await user.entries() == [("Reifen prüfen", "27.03. 10:00")]


async def test_news_moves_an_entry_once_confirmed(user):
    await user.say("Trag am 6. April um 15 Uhr Hautarzt ein")
    await user.confirm("der Termin ist jetzt am 22. April")
    assert await user.entries() == [("Hautarzt", "22.04. 15:00")]


async def test_a_new_hour_on_a_day_of_a_series_moves_only_that_one(user):
    await user.say("Trag jeden Donnerstag um 18 Uhr Chor ein")
    await user.confirm("Chor ist morgen erst um 19 Uhr")
    assert await user.entries() == [("Chor", "25.03. 18:00"), ("Chor", "25.03. 19:00")]
    assert "18:00" not in (await user.say("Was steht morgen an?")).text


async def test_an_entry_with_only_some_of_the_words_is_asked_about(user):
    await user.say("Trag Freitag um 10 Impfung Hausarzt ein")
    await user.confirm("Verschieb die Impfung beim Kinderarzt auf Montag")
    assert await user.entries() == [("Impfung Hausarzt", "29.03. 10:00")]


async def test_a_missing_shopping_list_is_made_and_takes_two_edits_at_once(user):
    assert (await user.say("Setz Quark und Lauch auf die Einkaufsliste")).geaendert
    await user.say("nimm Quark runter, dafür schreib Sahne drauf")
    assert await user.notes() == {"Einkaufsliste": ["Lauch", "Sahne"]}


async def test_a_list_is_emptied_except_for_the_things_named(user):
    await user.say("Setz Quark, Senf, 6 Eier und Lauch auf die Einkaufsliste")
    await user.say("lösch alles von der Einkaufsliste bis auf Senf, Eier und Lauch")
    assert await user.notes() == {"Einkaufsliste": ["Senf", "6 Eier", "Lauch"]}
    assert not (await user.say("Streich alles außer Reis von der Liste")).geaendert
    await user.say("Streich alles außer Lauch von der Liste")
    assert await user.notes() == {"Einkaufsliste": ["Lauch"]}


def test_the_entry_that_is_to_stay_is_not_the_one_called_off():
    (request,) = read_requests("Sag morgen alle Termine ab außer Zahnarzt")
    assert (request.target, request.target_zeit, request.doubtful) == (None, "morgen", True)


async def test_a_note_is_changed_by_its_name_alone(user):
    await user.say("Erstell eine Notiz Gartenideen: Hortensie am Zaun und Rosen am Haus")
    await user.say("Bei den Gartenideen bitte Flieder statt Hortensie")
    await user.say("Ersetze bei Gartenideen Rosen durch Wein")
    assert await user.notes() == {"Gartenideen": ["Flieder am Zaun und Wein am Haus"]}


async def test_a_replaced_thing_keeps_its_place_on_the_list(user):
    await user.say("Setz Milch und Brot auf die Einkaufsliste")
    await user.say("ersetz auf der Einkaufsliste Milch durch Hafermilch")
    assert await user.notes() == {"Einkaufsliste": ["Hafermilch", "Brot"]}


async def test_a_number_of_things_is_no_hour(user):
    await user.say("Ich muss mich morgen um drei Hunde kümmern, trag das ein")
    assert [time for _, time in await user.entries()] == ["25.03. 00:00"]


async def test_replacing_words_leaves_the_rest_of_the_note(user):
    await user.say("Erstell eine Notiz Opas Tabletten: Ramipril 5 früh und Torasemid 10 abends")
    await user.say("Ersetze in der Notiz Opas Tabletten Torasemid 10 durch Furosemid 20")
    assert await user.notes() == {"Opas Tabletten": ["Ramipril 5 früh und Furosemid 20 abends"]}


async def test_replacing_words_leaves_the_rest_of_their_element(user):
    await user.say("Notiz Kur: Ramipril 5 früh, Torasemid 10 abends, Eisen mittags")
    await user.say("Ersetze in der Notiz Kur Torasemid 10 durch Furosemid 20")
    assert await user.notes() == {
        "Kur": ["Ramipril 5 früh", "Furosemid 20 abends", "Eisen mittags"]
    }


async def test_a_whole_new_text_shows_first_what_would_go(user):
    await user.say("Erstell eine Notiz Parkplatz: Ebene 3")
    assert "Ebene 3" in (await user.say("Ändere die Notiz Parkplatz: hinterm Bahnhof")).text
    assert await user.notes() == {"Parkplatz": ["Ebene 3"]}
    await user.say("ja", YES)
    assert await user.notes() == {"Parkplatz": ["hinterm Bahnhof"]}


async def test_a_reminder_is_no_twin_of_one_with_a_shorter_name(user):
    await user.say("Erinnere mich morgen um 9 daran, Paul anzurufen")
    await user.say("Erinnere mich morgen um 9 daran, Pauline anzurufen")
    assert [titel for titel, _ in await user.entries()] == ["Paul anrufen", "Pauline anrufen"]


async def test_a_birthday_under_two_wordings_is_entered_once(user):
    await user.say("Trag Idas Geburtstag am 3. Mai ein")
    await user.say("Trag den Geburtstag von Ida am 3. Mai ein")
    assert len(await user.entries()) == 1


async def test_an_order_that_waits_can_be_amended(user):
    await user.say("Setz Hefte und Kleber auf die Schulliste")
    assert "Schere" in (await user.say("nein, Schere statt Kleber", NO)).text
    await user.say("ja", YES)
    assert await user.notes() == {"Schulliste": ["Hefte", "Schere"]}


async def test_an_order_after_her_question_runs_and_is_no_answer(user):
    await user.say("Erinnere mich an die Miete")
    await user.say("Trag Freitag um 10 Sauna ein", UNCLEAR)
    assert await user.entries() == [("Sauna", "26.03. 10:00")]


async def test_a_reminder_in_a_minute_is_never_early(user):
    await user.say("Erinnere mich in einer Minute an den Tee", after=41)
    (entry,) = (await user.driver.ask(ListEntries())).entries
    assert 60 <= (entry.zeit.start - user.at).total_seconds() < 120


async def test_whoever_is_named_before_the_order_is_not_what_it_moves(user):
    await user.say("Trag am 6.4. um 10 Uhr Notar ein")
    await user.say("Das Sekretariat hat angerufen, verschieb den Notar auf den 9. April um 14 Uhr")
    assert await user.entries() == [("Notar", "09.04. 14:00")]
