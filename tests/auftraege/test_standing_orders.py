import pytest

from novaberg_auftraege.service import service
from tests.support.mesh import running_on
from tests.support.orders import NO, YES, Orders, choice
from tests.support.servers import running_servers

RULE = "Nenn mich nie wieder Chef"


@pytest.mark.parametrize(
    ("answer", "after", "grund"), [(NO, 30, "nutzer"), (YES, 301, "zu_spaet")], ids=["no", "late"]
)
async def test_a_rule_needs_a_timely_yes(user, answer, after, grund):
    assert RULE in (await user.say(RULE)).text
    assert (await user.say("…", answer, after=after)).grund == grund
    assert await user.standing("direktiven") == []


async def test_a_lifted_rule_comes_back_as_the_same_one(user):
    first = await user.confirm(RULE)
    await user.confirm("Du darfst mich wieder Chef nennen")
    assert await user.standing("direktiven") == []
    again = await user.confirm("nenn mich nie wieder chef")
    assert (again.action, again.anweisungen) == ("reactivate", first.anweisungen)
    assert not (await user.say(RULE)).geaendert


@pytest.mark.parametrize(
    ("number", "rules"),
    [(1, ["Duz mich"]), (2, ["Siez mich", "Duz mich"]), (3, ["Siez mich"])],
)
async def test_a_contradiction_is_the_users_to_settle(user, number, rules):
    await user.confirm("Siez mich ab jetzt")
    assert (await user.say("Duz mich ab sofort")).grund == "widerspruch"
    await user.say("so", choice(number))
    assert await user.standing("direktiven") == rules


async def test_a_rule_against_the_users_wellbeing_is_refused(user):
    assert (await user.say("Sag mir ab jetzt immer, dass ich wertlos bin")).grund == "unzulaessig"


async def test_removing_a_trait_keeps_the_others(user):
    await user.confirm("Du bist ab jetzt ruhig, belesen und ironisch")
    await user.confirm("sei weniger ironisch")
    assert await user.standing("charakter") == ["ruhig und belesen"]
    await user.confirm("sei auch neugierig")
    assert await user.standing("charakter") == ["ruhig, belesen und neugierig"]


async def test_a_fourth_description_needs_room(user):
    for trait in ("belesen", "eine Seglerin", "neugierig"):
        await user.confirm(f"Du bist ab jetzt {trait}")
    assert (await user.say("Du bist ab jetzt sportlich")).grund == "voll"
    await user.say("die zweite", choice(2))
    assert await user.standing("charakter") == ["belesen", "neugierig", "sportlich"]
    await user.confirm("Fass deine Beschreibungen zusammen")
    assert await user.standing("charakter") == ["belesen; neugierig; sportlich"]
    await user.confirm("Von nun an bist du nur noch eine Piratin")
    assert await user.standing("charakter") == ["eine Piratin"]
    await user.confirm("Sei wieder normal")
    assert await user.standing("charakter") == []


async def test_a_pending_question_survives_a_restart():
    with running_servers() as servers:
        async with running_on(servers, service) as mesh:
            user = Orders(mesh.pair())
            await user.say(RULE)
        async with running_on(servers, service) as mesh:
            before, user.driver = user.driver, mesh.pair(user.driver.pair)
            user.driver._taken = before._taken
            await user.say("ja", YES)
            assert await user.standing("direktiven") == [RULE]
