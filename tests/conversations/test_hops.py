"""A turn takes no step that it can do without."""

from novaberg_contracts.timeline import CheckCalendarOrder
from novaberg_gateway.tracing import events_of_turn


async def last_turn(talk):
    return await events_of_turn(talk.door, (await talk.address()).pair)


async def checks_in_last_turn(talk):
    calls = (call for each in await last_turn(talk) if each.trace for call in each.trace.calls)
    return sum(call.name == CheckCalendarOrder.query_type for call in calls)


async def test_a_plain_statement_takes_at_most_sixteen_events(nova):
    talk = nova.conversation()

    await talk.say("Der Ersatzschlüssel liegt unter dem Blumentopf.", perception={"salienz": 0.4})

    types = [each.type for each in await last_turn(talk)]
    assert "gedaechtnis.episode_noted" in types
    assert len(types) <= 16, types


async def test_a_clean_order_is_checked_only_where_it_is_written(nova):
    talk = nova.conversation()

    entered = await talk.say("Trag für morgen um 10 Uhr Friseur ein.")
    assert (len(entered.timeline), await checks_in_last_turn(talk)) == (1, 0)

    clashing = await talk.say("Trag für morgen um 10 Uhr Werkstatt ein.")
    assert (len(clashing.timeline), await checks_in_last_turn(talk)) == (1, 0)
    assert "Friseur" in clashing.reply
    assert len((await talk.say("Ja.")).timeline) == 2
