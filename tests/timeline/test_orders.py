"""It is Wednesday 24 March 2027, 14:00, in Berlin."""

import pytest

from novaberg_contracts.forgetting import (
    EntriesForgotten,
    Forgotten,
    Part,
    Removal,
    Sieve,
    SiftEntries,
)
from novaberg_contracts.timeline import (
    CalendarForm,
    CalendarOrdered,
    CalendarWritten,
    EntryWritten,
    FindEntries,
    Person,
    ReadTermine,
    ReadVersions,
)
from novaberg_timeline.store.projection import store
from tests.support.calendar import ZONE, CalendarDriver, berlin, shown


@pytest.fixture
async def werkstatt(calendar):
    return (await calendar.create("Werkstatt", "am 1. April um 9:30")).check.entry


@pytest.mark.parametrize(
    ("titel", "zeit", "befund"),
    [
        (" ", "morgen", "titel_fehlt"),
        ("Friseur", None, "zeit_fehlt"),
        ("Friseur", "demnächst", "vage"),
        ("Friseur", "am 31. April", "unlesbar"),
        ("Friseur", "nächste Woche", "tag_fehlt"),
        ("Friseur", "im Juni um 10", "tag_fehlt"),
        ("Friseur", "jede Woche", "tag_fehlt"),
        ("Friseur", "jeden Montag bis 31.12.9999", "unlesbar"),
        ("Friseur", "morgen, 9999 Jahre vorher", "unlesbar"),
        ("Friseur", "gestern", "vergangen"),
        ("x" * 201, "morgen", "zu_lang"),
    ],
)
async def test_an_incomplete_order_writes_nothing_and_says_why(calendar, titel, zeit, befund):
    result = await calendar.create(titel, zeit)

    assert (result.ausgang, result.check.befund) == ("abgelehnt", befund)
    assert await calendar.listed() == []


async def test_a_past_time_is_taken_when_it_is_reported(calendar):
    await calendar.create("Impfung", "am Montag", zeitlage="berichtet")

    assert await calendar.listed() == ["Impfung: Mo 22.03.2027"]


async def test_a_holiday_fills_the_week_that_an_appointment_would_be_asked_about(calendar):
    await calendar.create("Skiurlaub", "nächste Woche")

    assert await calendar.listed() == ["Skiurlaub: Mo 29.03.2027 – So 04.04.2027"]


async def test_a_time_said_in_an_earlier_turn_counts_from_then(calendar):
    await calendar.create("Sauna", "übermorgen", gesprochen=berlin(3, 23, 23, 59))

    assert await calendar.listed() == ["Sauna: Do 25.03.2027"]


@pytest.mark.parametrize("zeit", ["1.4. halb zehn", "am 1. April"])
async def test_the_same_entry_is_not_written_twice(calendar, werkstatt, zeit):
    result = await calendar.create("Werkstatttermin", zeit)

    assert (result.check.befund, result.geaendert) == ("vorhanden", False)
    assert result.check.entry.id == werkstatt.id


async def test_the_same_title_at_another_hour_needs_a_decision(calendar, werkstatt):
    asked = await calendar.create("Auto zur Werkstatt", "1.4. um 16 Uhr")
    await calendar.create("Auto zur Werkstatt", "1.4. um 16 Uhr", akzeptiert=["duplikat"])

    assert (asked.check.befund, asked.check.andere) == ("duplikat", (werkstatt,))
    assert len(await calendar.listed()) == 2


async def test_naming_the_day_moves_a_month_entry_without_a_question(calendar):
    month = (await calendar.create("TÜV", "Mitte Juni")).check.entry
    dated = (await calendar.create("Tüv", "am 15. Juni um 8")).check.entry

    assert (month.details, dated.details, dated.id) == ("Mitte Juni", None, month.id)
    assert await calendar.listed() == ["TÜV: Di 15.06.2027, 08:00"]


@pytest.mark.parametrize(
    ("zeit", "typ", "befund"),
    [
        ("1.4. um 10:00", "termin", "konflikt"),
        ("1.4. um 10:30", "termin", "ok"),
        ("1.4. um 8:30", "termin", "ok"),
        ("1.4. von 8 bis 12 Uhr", "termin", "konflikt"),
        ("1.4. um 9:29", "deadline", "ok"),
        ("1.4. um 10:29", "deadline", "konflikt"),
        ("1.4. um 10:00", "erinnerung", "ok"),
        ("jeden Donnerstag um 10", "termin", "konflikt"),
        ("im April", "termin", "ok"),
    ],
)
async def test_only_overlapping_timed_entries_conflict(calendar, werkstatt, zeit, typ, befund):
    check = await calendar.check("create", titel="Chor", zeitausdruck=zeit, event_type=typ)

    assert check.befund == befund
    assert check.andere == ((werkstatt,) if befund == "konflikt" else ())


async def test_an_accepted_conflict_keeps_both(calendar, werkstatt):
    await calendar.create("Chor", "1.4. um 10", akzeptiert=["konflikt"])

    assert len(await calendar.listed()) == 2


async def test_overlap_with_whole_days_is_only_mentioned(calendar):
    await calendar.create("Urlaub", "den ganzen Juni")
    result = await calendar.create("Friseur", "am 30. Juni um 11")

    assert result.geaendert
    assert [entry.titel for entry in result.check.nebenbei] == ["Urlaub"]


async def test_each_form_of_an_order_sees_those_before_it(calendar):
    forms = [CalendarForm(action="create", titel=t, zeitausdruck="morgen um 9") for t in "AB"]

    assert [result.check.befund for result in await calendar.orders(*forms)] == ["ok", "konflikt"]


async def test_an_entry_keeps_its_id_and_every_version_through_twelve_moves(calendar, werkstatt):
    for _ in range(12):
        await calendar.order("reschedule", target="Werkstatt", zeitausdruck="einen Tag später")

    (now,) = (await calendar.ask(FindEntries(zone=ZONE, ids=[werkstatt.id]))).entries
    versions = (await calendar.ask(ReadVersions(entry_id=werkstatt.id))).entries
    assert shown(now) == "Werkstatt: Di 13.04.2027, 09:30"
    assert (len(versions), versions[0], versions[-1]) == (13, werkstatt, now)


async def test_a_move_is_checked_like_a_new_entry(calendar, werkstatt):
    await calendar.create("Chor", "am 2. April um 10")

    async def move(to):
        return (await calendar.check("reschedule", target="Werkstatt", zeitausdruck=to)).befund

    assert await move("auf Freitag") == "konflikt"
    assert await move("auf gestern") == "vergangen"
    assert await move("eine halbe Stunde später") == "ok"


async def test_an_update_keeps_the_time(calendar, werkstatt):
    result = await calendar.order("update", target="Werkstatt", titel="Reifen", details="Sommer")

    assert (result.check.entry.zeit, result.check.entry.details) == (werkstatt.zeit, "Sommer")
    assert await calendar.read(target="sommer") == ["Reifen: Do 01.04.2027, 09:30"]


@pytest.mark.parametrize(("abgesagt", "zustand"), [(True, "abgesagt"), (False, "geloescht")])
async def test_a_removed_entry_still_resolves_by_id(calendar, werkstatt, abgesagt, zustand):
    await calendar.order("delete", target="den Werkstatt-Termin", abgesagt=abgesagt)

    (entry,) = (await calendar.ask(FindEntries(zone=ZONE, ids=[werkstatt.id]))).entries
    assert entry.zustand == zustand
    assert await calendar.listed() == []


async def test_a_single_upcoming_hit_wins_and_several_are_offered(calendar):
    await calendar.create("Zahnarzt", "letzten Montag", zeitlage="berichtet")
    await calendar.create("Zahnarzt", "am 6. April um 9")
    single = await calendar.check("delete", target="Zahnarzttermin")
    await calendar.create("Zahnarzt Kontrolle", "am 5. Mai um 16 Uhr")
    several = await calendar.check("delete", target="Zahnarzt")

    assert shown(single.vorher) == "Zahnarzt: Di 06.04.2027, 09:00"
    assert (several.befund, len(several.andere)) == ("mehrere_ziele", 2)
    for named in ("am 5.5.", "im Mai", "am Mittwoch", "um 4"):
        narrowed = await calendar.check("delete", target="Zahnarzt", target_zeit=named)
        assert narrowed.vorher.titel == "Zahnarzt Kontrolle"


async def test_a_target_is_found_by_its_day_alone(calendar, werkstatt):
    await calendar.create("Chor", "morgen")

    assert (await calendar.check("delete", target="Termin", target_zeit="1.4.")).vorher == werkstatt


async def test_an_unknown_target_names_the_nearest(calendar):
    await calendar.create("Kaffee mit Jonas", "morgen um 15 Uhr")
    result = await calendar.order("delete", target="Treffen mit Jonas")

    assert (result.ausgang, result.check.befund) == ("abgelehnt", "kein_ziel")
    assert [entry.titel for entry in result.check.andere] == ["Kaffee mit Jonas"]


async def test_a_birthday_returns_every_year_and_changes_as_a_whole(calendar):
    ida = {"event_type": "geburtstag", "personen": [Person(name="Ida")]}
    await calendar.create("Geburtstag", "am 29.2.1996", **ida)
    assert await calendar.read(target="Idas Geburtstag") == ["Geburtstag: Di 29.02.2028"]
    assert await calendar.read(zeitausdruck="Februar 2029") == ["Geburtstag: Mi 28.02.2029"]

    assert (await calendar.create("Geburtstag", "am 3. Mai", **ida)).check.befund == "duplikat"
    await calendar.order("reschedule", target="Ida", zeitausdruck="auf den 3. Mai")
    assert await calendar.read(zeitausdruck="Mai 2030") == ["Geburtstag: Fr 03.05.2030"]


async def test_two_people_may_share_a_birthday(calendar):
    for name in ("Ida", "Ole"):
        people = [Person(name=name)]
        await calendar.create("Geburtstag", "3. Mai", event_type="geburtstag", personen=people)

    assert len(await calendar.listed()) == 2


async def test_a_range_holds_all_that_overlaps_it(calendar):
    await calendar.create("Kur", "vom 28. Mai bis 2. Juni")
    await calendar.create("TÜV", "im Juni")
    await calendar.create("Chor", "am 3. Juni")

    assert await calendar.read(zeitausdruck="am 2. Juni") == [
        "Kur: Fr 28.05.2027 – Mi 02.06.2027",
        "TÜV: Juni 2027",
    ]
    assert await calendar.read(zeitausdruck="bis Ende Mai") == [
        "Kur: Fr 28.05.2027 – Mi 02.06.2027"
    ]
    assert await calendar.read(zeitausdruck="morgen") == []


async def test_a_month_entry_is_upcoming_until_its_month_is_over(calendar):
    zeit = (await calendar.create("TÜV", "im Juni")).check.entry.zeit

    assert zeit.upcoming(berlin(6, 30, 23, 59))
    assert not zeit.upcoming(berlin(7, 1))


async def test_the_days_around_now_list_upcoming_entries_first_and_count_the_cut(calendar):
    for titel, zeit in [("zu alt", "20.3."), ("Antrag", "21.3."), ("Post", "23.3.")]:
        await calendar.create(titel, zeit, zeitlage="berichtet")
    await calendar.create("zu fern", "8.4.")
    await calendar.create("Chor", "7.4. 23 Uhr")
    few = await calendar.ask(ReadTermine(zone=ZONE))
    await calendar.create("Tablette", "täglich um 8", event_type="erinnerung")
    many = await calendar.ask(ReadTermine(zone=ZONE))

    assert [entry.titel for entry in few.eigene] == ["Chor", "Post", "Antrag"]
    assert (len(many.eigene), many.ausgelassen) == (12, 5)


async def test_another_pair_sees_nothing(timeline, werkstatt):
    other = CalendarDriver(timeline.pair())

    assert await other.listed() == []
    assert (await other.ask(FindEntries(zone=ZONE, ids=[werkstatt.id]))).entries == ()
    assert (await other.order("delete", target_id=werkstatt.id)).check.befund == "kein_ziel"


async def test_an_order_delivered_twice_moves_once(calendar, werkstatt):
    form = CalendarForm(action="reschedule", target="Werkstatt", zeitausdruck="um eine Woche")
    envelope = await calendar.pair.send(CalendarOrdered(zone=ZONE, formulare=[form]), turn=5)
    await calendar.pair.next(CalendarWritten)
    await calendar.pair.deliver(envelope)
    await calendar.order("read")

    assert await calendar.listed() == ["Werkstatt: Do 08.04.2027, 09:30"]


async def test_a_write_that_changes_nothing_is_a_failure(calendar, monkeypatch):
    async def lose_it(event, envelope, db):
        pass

    monkeypatch.setitem(store._projectors, EntryWritten, lose_it)
    result = await calendar.create("Friseur", "morgen")

    assert (result.ausgang, result.geaendert) == ("fehler", False)


async def test_forgetting_a_turn_undoes_its_move_and_removes_its_entry(calendar, werkstatt):
    await calendar.order("reschedule", target="Werkstatt", zeitausdruck="auf Freitag")
    secret = (await calendar.create("Anwalt", "morgen")).check.entry

    turns = (secret.turn - 1, secret.turn)
    moved, new = sorted(
        (await calendar.ask(SiftEntries(sieve=Sieve(turns=turns)))).things, key=lambda t: t.turns
    )
    removals = [
        Removal(id=moved.id, version=moved.version, umfang="aenderung"),
        Removal(id=new.id, version=new.version, umfang="ganz"),
    ]
    forgotten = Forgotten(messages=[Part(turn=turn) for turn in turns], entries=removals)
    await calendar.turn(forgotten, EntriesForgotten)

    assert await calendar.listed() == ["Werkstatt: Do 01.04.2027, 09:30"]
    versions = (await calendar.ask(ReadVersions(entry_id=secret.id))).entries
    assert [(entry.titel, entry.zustand) for entry in versions] == [("", "geloescht")]
