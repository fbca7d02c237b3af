from uuid import uuid4

import pytest

from novaberg_contracts.fakten import (
    Binding,
    Entity,
    Merge,
)
from novaberg_contracts.timeline import FindEntries, ReadTermine
from novaberg_contracts.triples import Candidate, EventReading, Link, Mention
from tests.support.calendar import ZONE

MIRA = Mention(name="Mira", entity_id=uuid4())
OLE = Entity(id=uuid4(), name="Ole")


def told(zeit, art="umzug", titel="Umzug nach Kiel", person=MIRA, **fields):
    fields = {"zeitlage": "angekuendigt"} | fields
    event = EventReading(person=person, art=art, titel=titel, zeitausdruck=zeit, **fields)
    return said(f"{person.name}: {titel} {zeit or ''}", person, ereignis=event)


def said(text, person=MIRA, **fields):
    return Candidate(aussage=text, belege=[text], subjekt=person, sprecher="mensch", **fields)


async def outcomes(calendar, *candidates):
    return [result.ausgang for result in await calendar.tell(*candidates)]


@pytest.mark.parametrize("day", ["am 12. Juni", "am 12."])
async def test_a_day_clarifies_the_month_and_another_art_is_another_event(calendar, day):
    assert await outcomes(
        calendar,
        told("im Juni"),
        told(day, titel="Umzug"),
        told("am 3. Juni", "operation", "Knie-OP"),
        told("im Juni"),
        told(None),
    ) == ["angelegt", "verschoben", "angelegt", "identisch", "identisch"]
    assert await calendar.listed() == ["Knie-OP: Do 03.06.2027", "Umzug nach Kiel: Sa 12.06.2027"]


@pytest.mark.parametrize(
    ("first", "then", "expected"),
    [
        ("am 12. Juni", "am 3. Juli", "Sa 03.07.2027"),
        ("am 12. Juni", "eine Woche später", "Sa 19.06.2027"),
        ("im Juni 2029", "am 12. Juni", "Di 12.06.2029"),
        ("im Sommer", "im August", "August 2027"),
    ],
)
async def test_a_new_time_moves_the_upcoming_event(calendar, first, then, expected):
    await calendar.tell(told(first), told(then))

    assert await calendar.listed() == [f"Umzug nach Kiel: {expected}"]


@pytest.mark.parametrize(
    ("zeit", "expected"),
    [
        ("im Februar", "Februar 2027"),
        ("seit zwei Wochen", "Mi 10.03.2027"),
        ("Mai 2011", "Mai 2011"),
    ],
)
async def test_a_reported_event_leaves_the_announced_one_alone(calendar, zeit, expected):
    await calendar.tell(told("im Juni"), told(zeit, titel="Umzug nach Ulm", zeitlage="berichtet"))

    assert await calendar.listed() == [f"Umzug nach Ulm: {expected}", "Umzug nach Kiel: Juni 2027"]


async def test_other_events_of_no_known_art_differ_by_title(calendar):
    await calendar.tell(told("im Mai", "sonstiges", "Taufe"), told("im Juni", "sonstiges", "Rente"))

    assert len(await calendar.listed()) == 2


async def test_an_event_that_is_called_off_leaves_the_calendar(calendar):
    _, result = await calendar.tell(told("im Juni"), told(None, abgesagt=True))

    assert (result.ausgang, result.entry.zustand) == ("abgesagt", "abgesagt")
    assert await calendar.listed() == []


async def test_what_does_not_pass_the_gate_is_not_entered(calendar):
    invented = told("im Juni").model_copy(update={"belege": ("Mira zieht um",)})

    assert (
        await outcomes(
            calendar,
            said("Mira geht morgen einkaufen"),
            told("morgen", person=Mention(selbst="user")),
            told("morgen", person=Mention()),
            told("morgen").model_copy(update={"sprecher": "dritter"}),
            told("demnächst"),
            invented,
        )
        == ["kein_ereignis"] * 4 + ["ohne_zeit"] * 2
    )
    assert await calendar.listed() == []


async def test_an_event_neither_conflicts_nor_counts_as_the_users(calendar):
    await calendar.create("Werkstatt", "1.4. 9:30")
    await calendar.tell(told("am 1. April um 10", "operation", "OP"), told("im Juni"))

    near = await calendar.ask(ReadTermine(zone=ZONE))
    acute = await calendar.ask(ReadTermine(zone=ZONE, personen=[MIRA.entity_id]))

    assert [[e.titel for e in part] for part in (near.eigene, near.ereignisse)] == [
        ["Werkstatt"],
        ["OP"],
    ]
    assert [entry.titel for entry in acute.ereignisse] == ["OP", "Umzug nach Kiel"]


async def test_people_get_their_entity_later_and_follow_a_merge(calendar):
    sister = Mention(
        link=Link(anker=Mention(selbst="user"), beziehung="hat_schwester", wort="Schwester")
    )
    entity, survivor = Entity(id=uuid4(), name="Lea"), uuid4()
    (result,) = await calendar.tell(told("im Juni", person=sister))
    assert [(p.name, p.entity_id) for p in result.entry.personen] == [("Schwester", None)]

    await calendar.close(bindungen=[Binding(mention=sister, entity=entity)])
    await calendar.close(merges=[Merge(survivor=survivor, retired=entity.id)])

    (entry,) = (await calendar.ask(FindEntries(zone=ZONE, person=survivor))).entries
    assert [(p.name, p.entity_id) for p in entry.personen] == [("Lea", survivor)]
