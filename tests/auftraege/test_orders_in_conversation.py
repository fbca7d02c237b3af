async def test_a_new_topic_is_no_yes(nova):
    talk = nova.conversation()
    assert (await talk.say("Nenn mich nie wieder Chef")).frage.art == "rueckfrage"
    await talk.say("Heute scheint endlich die Sonne")
    assert (await talk.say("ja")).direktiven == ()


async def test_dictated_text_states_no_fact_and_answers_a_later_question(nova):
    talk = nova.conversation()
    report = await talk.say("Notiere: Meine Tante wohnt in Ulm. Der Code vom Keller ist 4711")
    assert (report.facts, len(report.notizen)) == ((), 1)
    assert "4711" in (await talk.say("Wie ist der Code vom Keller?")).reply


async def test_a_request_to_remember_a_fact_makes_no_note(nova):
    report = await nova.conversation().say("Merk dir, dass meine Tante Ada in Ulm wohnt")
    assert report.notizen == ()
    assert "Ulm" in {fact.objekt for fact in report.facts}


async def test_forget_that_reaches_the_note_just_made(nova):
    talk = nova.conversation()
    assert (await talk.say("Notiere: Der Tresor hat die Nummer 4711")).notizen
    assert (await talk.say("Vergiss das")).notizen == ()


async def test_plans_are_offered_in_one_question_and_entered_by_one_yes(nova):
    talk = nova.conversation()
    report = await talk.say("Am Montag um 9 hab ich Hautarzt und am Dienstag um 17 Uhr ist Friseur")
    assert (report.frage.art, report.timeline) == ("merkangebot", ())
    assert "Hautarzt" in report.reply and "Friseur" in report.reply
    assert {entry.titel for entry in (await talk.say("ja")).timeline} == {"Hautarzt", "Friseur"}


async def test_a_yes_may_leave_out_one_of_the_offered_plans(nova):
    talk = nova.conversation()
    await talk.say("Am Montag um 9 hab ich Hautarzt und am Dienstag um 17 Uhr ist Friseur")
    assert [e.titel for e in (await talk.say("ja, aber ohne Friseur")).timeline] == ["Hautarzt"]


async def test_a_yes_to_an_offer_may_bring_an_order_of_its_own(nova):
    talk = nova.conversation()
    await talk.say("Am Montag um 9 hab ich Hautarzt")
    report = await talk.say("Ja, und trag Freitag um 10 Sauna ein")
    assert {entry.titel for entry in report.timeline} == {"Hautarzt", "Sauna"}


async def test_an_order_is_no_answer_to_when_something_happens(nova):
    talk = nova.conversation()
    assert (await talk.say("Meine Schwester Mira heiratet bald")).frage.art == "luecke"
    report = await talk.say("trag freitag um 10 sauna ein")
    assert [entry.titel for entry in report.timeline] == ["Sauna"]


async def test_twenty_orders_run_and_she_says_that_she_left_out_the_rest(nova):
    orders = [f"Trag am {day}. April um 9 Uhr Physio ein." for day in range(1, 24)]
    report = await nova.conversation().say(" ".join(orders))
    assert len(report.timeline) == 20
    assert "Mehr als 20" in report.reply
