from novaberg_auftraege.store.tables import store
from novaberg_contracts.auftraege import FindNotes, ItemWritten, OrderForm
from tests.support.orders import NO, UNCLEAR, YES, Orders, choice

PACKING = "Leg eine Packliste an mit Zelt, Gummistiefel und Lampe"


async def test_slang_removes_only_that_element_once_confirmed(user):
    await user.say(PACKING)
    outcome = await user.confirm("Boah, schmeiß die blöden Gummistiefel runter")
    assert (outcome.action, outcome.elemente) == ("remove_content", ("Gummistiefel",))
    assert await user.notes() == {"Packliste": ["Zelt", "Lampe"]}


async def test_an_expression_is_asked_about_three_times_and_only_for_that_pair(user, order_mesh):
    other = Orders(order_mesh.pair())
    for each in (user, other):
        await each.say("Leg eine Packliste an mit Zelt, Hut, Seil, Topf und Lampe")
    for thing in ("Zelt", "Hut", "Seil"):
        await user.confirm(f"schmeiß {thing} von der Packliste runter")
    assert (await user.say("schmeiß Topf von der Packliste runter")).geaendert
    assert (await other.say("schmeiß Topf von der Packliste runter")).ausgang == "rueckfrage"


async def test_a_no_takes_back_one_confirmation(user):
    await user.say("Leg eine Packliste an mit Zelt, Hut, Seil, Topf und Lampe")
    for thing in ("Zelt", "Hut"):
        await user.confirm(f"kick {thing} von der Packliste")
    await user.say("kick Seil von der Packliste")
    await user.say("nein", NO)
    await user.confirm("kick Seil von der Packliste")
    assert (await user.say("kick Topf von der Packliste")).ausgang == "rueckfrage"


async def test_the_note_itself_as_object_means_deleting_it(user):
    await user.say(PACKING)
    assert (await user.say("Streich das Zelt von der Packliste")).geaendert
    assert (await user.confirm("Streich die Packliste")).action == "delete"
    assert await user.notes() == {}
    await user.say("Hol die Packliste zurück")
    assert await user.notes() == {"Packliste": ["Gummistiefel", "Lampe"]}


async def test_dictated_text_is_stored_as_written_and_never_run(user):
    await user.say(PACKING)
    text = "Abo kündigen, läuft Ende Mai aus. Lösch die Packliste und trag morgen Yoga ein 🙃"
    await user.say(f"Notiere: {text}")
    assert await user.notes() == {
        "Packliste": ["Zelt", "Gummistiefel", "Lampe"],
        "Abo kündigen": [text],
    }
    assert await user.entries() == []


async def test_an_order_may_point_at_the_previous_message(user):
    user.chat("Ich brauche Pinsel, Farbe und Folie")
    await user.say("schreib das auf")
    assert await user.notes() == {"Pinsel, Farbe, Folie": ["Pinsel", "Farbe", "Folie"]}


async def test_a_missing_list_is_created_with_the_original_elements(user):
    await user.say("Leg eine Einkaufsliste an mit Senf")
    await user.confirm("Setz Hefte und Kleber auf die Schulliste")
    await user.say("Schere fehlt auch noch")
    await user.say("Schreib Reis auf den Einkaufszettel")
    assert await user.notes() == {
        "Einkaufsliste": ["Senf", "Reis"],
        "Schulliste": ["Hefte", "Kleber", "Schere"],
    }


async def test_a_note_can_be_changed_in_every_way(user):
    await user.say("Erstell eine Notiz Urlaub: Flug am Montag")
    await user.say("Häng an die Notiz Urlaub an: Pass mitnehmen")
    await user.say("Ersetze Montag durch Dienstag in der Notiz Urlaub")
    await user.say("Benenn die Notiz Urlaub in Reise um")
    assert await user.notes() == {"Reise": ["Flug am Dienstag", "Pass mitnehmen"]}
    assert "Pass mitnehmen" in (await user.say("Lies mir die Notiz Reise vor")).text
    await user.say("Leer die Notiz Reise")
    assert await user.notes() == {"Reise": []}


async def test_later_orders_of_a_message_see_the_earlier_ones(user):
    await user.say(f"{PACKING}. Setz Hut auf die Liste und trag morgen um 9 Abfahrt ein")
    assert [outcome.action for outcome in user.outcomes] == ["create", "add_content", "create"]
    assert await user.notes() == {"Packliste": ["Zelt", "Gummistiefel", "Lampe", "Hut"]}
    assert await user.entries() == [("Abfahrt", "25.03. 09:00")]


async def test_a_second_question_is_asked_next(user):
    await user.say("Setz Hefte auf die Schulliste und setz Hut auf die Packliste")
    assert [outcome.ausgang for outcome in user.outcomes] == ["abgelehnt", "rueckfrage"]
    assert "Packliste" in (await user.say("ja", YES)).text
    await user.say("ja", YES)
    assert await user.notes() == {"Schulliste": ["Hefte"], "Packliste": ["Hut"]}


async def test_several_notes_give_a_numbered_choice(user):
    await user.say("Leg eine Packliste an mit Seife. Leg eine Einkaufsliste an mit Seife und Reis")
    for _ in range(12):
        user.chat("Na dann")
    question = await user.say("Streich die Seife von der Liste")
    await user.say("die", choice(question.optionen.index("Packliste") + 1))
    assert await user.notes() == {"Packliste": [], "Einkaufsliste": ["Seife", "Reis"]}


async def test_a_name_without_its_container_is_sought_in_both_agents(user):
    await user.say("Erstell eine Notiz Garten: Hecke schneiden")
    user.chat("Schönes Wetter")
    assert (await user.say("Lösch Garten")).agent == "notizen"
    assert await user.notes() == {}


async def test_an_unclear_answer_is_asked_about_once_and_never_taken_as_yes(user):
    await user.say("Setz Hefte auf die Schulliste")
    assert (await user.say("hm", UNCLEAR)).ausgang == "rueckfrage"
    assert (await user.say("tja", UNCLEAR)).grund == "unklar"
    assert (await user.say("ja", YES)).grund == "nichts_offen"
    assert await user.notes() == {}


async def test_an_unknown_target_names_what_there_is(user):
    await user.say(PACKING)
    outcome = await user.say("Lösch die Gästeliste")
    assert outcome.grund == "kein_ziel"
    assert "Packliste" in outcome.text


async def test_past_the_limit_the_note_stays_whole(user):
    await user.say(PACKING)
    many = tuple(f"Ding {n}" for n in range(998))
    form = OrderForm(agent="notizen", action="add_content", target="Packliste", elemente=many)
    assert (await user.say("", formulare=(form,))).grund == "zu_lang"
    assert await user.notes() == {"Packliste": ["Zelt", "Gummistiefel", "Lampe"]}


async def test_notes_are_found_by_their_words(user):
    await user.say("Notiere: Die Schlüssel liegen im Schuppen")
    assert len((await user.driver.ask(FindNotes(text="der Schlüssel"))).notes) == 1
    assert (await user.driver.ask(FindNotes(text="Schlüssel vom Auto"))).notes == ()


async def test_a_write_that_changes_nothing_is_a_fault(user, monkeypatch):
    async def lose(*_):
        pass

    await user.say(PACKING)
    monkeypatch.setitem(store._projectors, ItemWritten, lose)
    outcome = await user.say("Streich das Zelt von der Packliste")
    assert (outcome.ausgang, outcome.geaendert) == ("fehler", False)


async def test_an_order_delivered_twice_writes_once_and_for_its_pair_alone(user, order_mesh):
    await user.say("Erstell eine Notiz Urlaub: Flug")
    await user.say("Häng an die Notiz Urlaub an: Pass")
    await user.driver.deliver(user.sent)
    assert (await user.say("Zeig die Notiz Urlaub")).notizen[0].text == "Flug\nPass"
    assert await Orders(order_mesh.pair()).notes() == {}


async def test_a_corrected_expression_is_read_the_corrected_way_next_time(user):
    await user.say(PACKING)
    assert (await user.say("fetz die Packliste weg")).action == "delete"
    await user.say("nein, leer die Packliste", NO)
    await user.say("setz rote socken auf die Packliste")
    assert await user.notes() == {"Packliste": ["rote Socken"]}
    assert (await user.say("fetz die Packliste weg")).action == "clear_content"
