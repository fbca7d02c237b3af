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
