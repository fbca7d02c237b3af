from datetime import timedelta

import pytest

from novaberg_contracts.conversation import Character
from novaberg_contracts.ei_calc import Assessed, ReplyAssessed, UsualStylesChanged
from novaberg_contracts.gedaechtnis import Profiles, ProfilesDistilled, ReadProfiles, Recalled
from novaberg_contracts.perception import Perceived, Perception, Segment, Segmented
from novaberg_ei_calc.service import service
from novaberg_mesh import Service
from tests.support.mesh import MARCH, running_on
from tests.support.servers import running_servers


@pytest.fixture(scope="module")
def servers():
    with running_servers() as servers:
        yield servers


@pytest.fixture(scope="module")
async def mesh(servers):
    async with running_on(servers, service) as mesh:
        yield mesh


def heard(text="So ist das.", **labels):
    return Perceived(text=text, character=Character(), perception=Perception(**labels))


def said(segments=(), **labels):
    return Segmented(text=None, reply="Oh.", perception=Perception(**labels), segments=segments)


async def exchange(talk, turn, message, reply=None, at=None):
    await talk.send(message, turn, at)
    assessed = await talk.next(Assessed)
    await talk.send(reply or said())
    return assessed, await talk.next(ReplyAssessed)


async def test_both_sides_of_a_turn_shape_the_next_one_for_that_pair_only(mesh):
    talk, other = mesh.pair(), mesh.pair()
    await exchange(talk, 1, heard(emotion="freude"), said(emotion="begeisterung", arousal=0.9))

    second, _ = await exchange(talk, 2, heard(emotion="traurigkeit"))
    elsewhere, _ = await exchange(other, 1, heard(emotion="traurigkeit"))

    assert (second.user.vektor, second.nova.konflikt) == ("absturz", True)
    assert (elsewhere.user.vektor, elsewhere.nova.konflikt) == ("plateau", False)


async def test_the_session_ends_by_speaking_time(mesh):
    talk = mesh.pair()
    await exchange(talk, 1, heard(emotion="wut"))

    next_day, _ = await exchange(talk, 2, heard(), at=MARCH + timedelta(days=1))

    assert next_day.user.verlauf == ()


async def test_memory_gets_the_whole_exchange_in_one_event(mesh):
    segment = Segment(beobachter="user", text="Puh.", inhalt="Puh.", salienz=0.4)

    assessed, closed = await exchange(mesh.pair(), 1, heard(emotion="stress"), said((segment,)))

    assert (closed.user, closed.segments) == (assessed.user, (segment,))
    assert closed.nova.emotion == assessed.nova.emotion == "stress"


async def test_a_turn_without_words_passes_through(mesh):
    tick = Perceived(text=None, character=Character(), perception=None)
    silence = Segmented(text=None, reply="", perception=None)

    assessed, closed = await exchange(mesh.pair(), 1, tick, silence)

    assert (assessed.user, closed.perception) == (None, None)


async def test_a_label_outside_the_canon_is_traced_and_the_turn_goes_on(mesh):
    talk = mesh.pair()
    await talk.send(heard(tone="ironisch"))

    [remark] = (await talk.next_envelope(Assessed)).trace.remarks

    assert (remark.level, remark.details) == ("error", {"value": "ironisch"})
    assert "tone" in remark.what


async def test_the_style_of_a_profile_holds_while_memory_is_down(servers, mesh):
    memory = Service("gedaechtnis")

    @memory.answer(ReadProfiles)
    async def profiles(_query, _view):
        return Recalled(user=Profiles(intentions_profil="Schreibt viel Slang."))

    talk = mesh.pair()
    before, _ = await exchange(talk, 1, heard("komme später"))
    async with running_on(servers, memory):
        await talk.send(ProfilesDistilled(texts=()))
        await talk.next(UsualStylesChanged)
    await exchange(talk, 2, heard(), at=MARCH + timedelta(days=1))
    after, _ = await exchange(talk, 3, heard("komme später"), at=MARCH + timedelta(days=2))

    assert (before.user.stil, after.user.stil) == ("locker", "jugendlich")
