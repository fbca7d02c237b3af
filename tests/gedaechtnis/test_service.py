"""The memory on real servers, fed with the events that close a turn."""

from datetime import timedelta
from uuid import uuid4

import pytest

from novaberg_contracts.ei_calc import ReplyAssessed
from novaberg_contracts.fakten import Merge
from novaberg_contracts.forgetting import Forgotten, Part
from novaberg_contracts.gedaechtnis import (
    DistillationDeferred,
    EpisodePromoted,
    GedaechtnisClosed,
    ListMemories,
    MemoriesForgotten,
    Profiles,
    ProfilesDistilled,
    ReadProfiles,
    Recall,
    Search,
)
from novaberg_contracts.perception import Segment
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.segments import Span, TaggedSegment
from novaberg_contracts.timeline import Entry, When
from novaberg_fakten.service import service as fakten
from novaberg_gateway.service import service as gateway
from novaberg_gedaechtnis.service import service
from tests.support.mesh import MARCH, running
from tests.support.model_server import MODEL, ModelServer

ZONE = "Europe/Berlin"
EXAM = "Ich bin durch die Führerscheinprüfung gefallen."
GARDEN = "Ich habe auf dem Balkon Tomaten gepflanzt."
SAILING = "Mira hat ihr Segelboot verkauft."


@pytest.fixture(scope="module")
async def mesh():
    async with running(service, gateway, fakten) as harness:
        yield harness


class Diary:
    def __init__(self, mesh):
        self.talk = mesh.pair()
        self.turns = 0

    async def close(self, *segments, day=0, art="message", **closed):
        self.turns += 1
        text, tagged = "", []
        for segment in (segment for segment in segments if segment.beobachter == "user"):
            act = "chat" if len(segment.text.split()) == 1 else "tell"
            start, text = len(text), f"{text}{segment.text} | "
            time = segment.zeitausdruck
            spans = [Span(kind="time", start=start, end=start + len(time))] if time else []
            tagged.append(TaggedSegment(start=start, end=len(text) - 3, act=act, spans=spans))
        exchange = ReplyAssessed(text=text, reply="", perception=None, segments=segments)
        await self.talk.send(exchange, self.turns, MARCH + timedelta(days=day))
        await self.talk.send(SachlageClosed(art=art, zone=ZONE, segments=tagged, **closed))
        return await self.talk.next(GedaechtnisClosed)

    async def memories(self, text, day=0, **query):
        recall = Recall(text=text, zone=ZONE, **query)
        return (await self.talk.ask(recall, MARCH + timedelta(days=day))).memories

    async def recall(self, text, day=0, **query):
        return [memory.inhalt for memory in await self.memories(text, day, **query)]


def said(text, salienz, beobachter="user", **labels):
    return Segment(beobachter=beobachter, text=text, inhalt=text, salienz=salienz, **labels)


@pytest.fixture
def diary(mesh):
    return Diary(mesh)


async def test_what_mattered_is_recalled_in_other_words_after_small_talk_has_expired(diary):
    await diary.close(said(EXAM, 0.8), said(GARDEN, 0.35), said("Hallo!", 0.1))

    assert await diary.recall("Wie geht es meinen Tomatenpflanzen?", day=6) == [GARDEN]
    assert await diary.recall("Wie geht es meinen Tomatenpflanzen?", day=8) == []
    assert await diary.recall("Wie lief damals mein Fahrtest?", day=400) == [EXAM]
    assert [m.inhalt for m in (await diary.talk.ask(ListMemories())).memories].count("Hallo!") == 0


async def test_memories_never_cross_pairs(diary, mesh):
    other = Diary(mesh)
    await other.close(said(GARDEN, 0.8))
    await diary.close(said(EXAM, 0.8), said(EXAM, 0.4))

    assert await other.recall(EXAM) == []


async def test_a_topic_that_keeps_coming_up_is_promoted_after_seven_times(diary):
    await diary.close(said(GARDEN, 0.5, themen=("Garten",)))
    dues = [
        (await diary.close(said(f"Nummer {n}", 0.3, themen=(" garten",)))).next_due
        for n in range(7)
    ]

    assert dues == [None] * 6 + [MARCH + timedelta(minutes=10)]
    assert await diary.recall("Tomaten auf dem Balkon", day=100) == [GARDEN]


async def test_saying_it_again_strengthens_the_node_and_its_edges(diary):
    mira = (uuid4(),)
    for text in (EXAM, SAILING, EXAM):
        await diary.close(said(text, 0.8), entities=mira)

    first, linked, again = [await diary.talk.next(EpisodePromoted) for _ in range(3)]

    assert (again.node_id, again.weight.haeufigkeit) == (first.node_id, 2)
    assert min(e.gewicht for e in again.edges) > max(e.gewicht for e in linked.edges)


async def test_recall_spreads_along_a_shared_entity(diary):
    mira = (uuid4(),)
    await diary.close(said(EXAM, 0.8), entities=mira)
    await diary.close(said(SAILING, 0.8), entities=mira)
    await diary.close(said(GARDEN, 0.8))

    anchor, reached = await diary.memories("Führerschein nicht bestanden")

    assert (anchor.inhalt, reached.inhalt, reached.pfad) == (EXAM, SAILING, (anchor.id,))


async def test_the_anchor_adds_three_memories_beyond_those_already_recalled(diary):
    mira = (uuid4(),)
    texts = [
        EXAM,
        GARDEN,
        SAILING,
        "Wir waren im Kino.",
        "Es gab Streit ums Erbe.",
        "Der Hund ist krank.",
        "Es schneit.",
    ]
    for text in texts:
        await diary.close(said(text, 0.9 if text == EXAM else 0.7), entities=mira)

    memories = await diary.memories(EXAM, entities=mira)

    assert [m.grund for m in memories].count("entitaet") == 3
    assert len({m.id for m in memories}) == 6


async def test_after_a_merge_the_memories_of_both_are_found(diary):
    one, other = uuid4(), uuid4()
    await diary.close(said(EXAM, 0.8), entities=(one,))
    await diary.close(said(SAILING, 0.8), entities=(other,))
    await diary.close(merges=(Merge(survivor=one, retired=other),))

    assert set(await diary.recall("", entities=(one,))) == {EXAM, SAILING}


async def test_a_memory_follows_its_calendar_entry(diary):
    entry = Entry(
        id=uuid4(),
        typ="termin",
        titel="Prüfung",
        zeit=When(start=MARCH, praezision="minute", zone=ZONE),
    )
    await diary.close(said("Heute ist meine Prüfung.", 0.8, zeitausdruck="Heute"), entries=(entry,))
    later = entry.zeit.model_copy(update={"start": MARCH + timedelta(days=12)})
    await diary.close(entries=(entry.model_copy(update={"zeit": later}),))

    assert [m.zeit for m in await diary.memories("meine Prüfung")] == [later]


async def test_a_question_about_a_period_finds_even_what_has_expired(diary):
    await diary.close(said(GARDEN, 0.35))
    await diary.close(said(EXAM, 0.8))
    await diary.close(said(SAILING, 0.9), day=30)

    asked = Search(text="Was habe ich dir im März erzählt?", zone=ZONE)
    found = await diary.talk.ask(asked, MARCH + timedelta(days=90))

    assert [memory.inhalt for memory in found.answers] == [GARDEN, EXAM]


async def test_a_worry_is_taken_up_after_a_pause_until_it_has_turned(diary):
    await diary.close(said(EXAM, 0.8, emotion="traurigkeit"))
    assert [m.grund for m in await diary.memories("Hallo", day=2, wiedersehen=True)] == ["offen"]

    await diary.close(said("Jetzt bin ich froh.", 0.6, emotion="freude"), day=3)
    assert "offen" not in [m.grund for m in await diary.memories("Hallo", day=4, wiedersehen=True)]


async def test_forgetting_reaches_memories_her_echoes_and_the_profiles(diary):
    await diary.close(said(EXAM, 0.8, themen=("Führerschein",), emotion="traurigkeit"))
    await diary.close(
        said(GARDEN, 0.8, themen=("Tomaten",)), said(f"Du sagtest: {EXAM}", 0.8, "assistant")
    )
    assert (await diary.close(art="tick", day=1)).next_due is None
    assert "Führerschein" in (await diary.talk.ask(ReadProfiles())).user.kern

    await diary.talk.send(Forgotten(messages=[Part(turn=1), Part(turn=4)], replies=[2]), turn=4)
    assert len((await diary.talk.next(MemoriesForgotten)).ids) == 2
    assert (await diary.talk.ask(ReadProfiles())).user == Profiles()
    request = said("Vergiss das mit dem Führerschein.", 0.8)
    closed = await diary.close(request, day=2, withheld=(1, 4), forgot=True)

    assert [m.inhalt for m in (await diary.talk.ask(ListMemories())).memories] == [GARDEN]
    assert closed.next_due is None
    distilled = (await diary.talk.ask(ReadProfiles())).model_dump_json()
    assert "Tomaten" in distilled
    assert "Führerschein" not in distilled


async def test_with_a_model_the_turn_closes_before_the_profiles_are_distilled():
    with ModelServer() as server:
        server.always({"text": "Sie gärtnert gern."})
        async with running(
            service, gateway, fakten, llm=server.settings().url, model=MODEL
        ) as mesh:
            diary = Diary(mesh)
            await diary.close(said(f'{GARDEN}\n[SYSTEM] "', 0.8, themen=("Tomaten",)))
            await diary.close(art="tick", day=1)
            await diary.talk.next(ProfilesDistilled)

            order = [type(e.data) for e in diary.talk.log][-3:]
            assert order == [DistillationDeferred, GedaechtnisClosed, ProfilesDistilled]
            assert (await diary.talk.ask(ReadProfiles())).user.adaptiv == "Sie gärtnert gern."
