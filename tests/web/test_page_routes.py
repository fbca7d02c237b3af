"""The routes behind the calendar, the memory's pages and the mood diary."""

from datetime import datetime, timedelta

import pytest

NOON = datetime.fromisoformat("2026-03-02T12:00+01:00")


async def starts(person, von="2040-01-01", bis="2040-04-30", **query):
    entries = (await person.get("calendar/occurrences", von=von, bis=bis, **query))["entries"]
    return [entry["zeit"]["start"][5:16] for entry in entries]


async def series(person, tag, takt):
    zeit = {"tag": tag, "uhrzeit": "21:00"}
    await person.edit("POST", "calendar", titel="Chor", zeit=zeit, wiederholung={"takt": takt})
    return (await person.get("calendar/occurrences", von="2040-01-01", bis="2040-04-30"))["entries"]


async def test_moving_all_from_a_later_occurrence_keeps_the_earlier_and_the_deleted(person):
    _, second, _, fourth = await series(person, "2040-01-10", "monthly")
    path = f"calendar/{second['id']}"
    await person.http.delete(f"/api/{path}", params={"vorkommen": second["zeit"]["start"]})

    zeit = {"tag": "2040-04-30", "uhrzeit": "10:00"}
    await person.edit("PUT", f"{path}/time", zeit=zeit, vorkommen=fourth["zeit"]["start"])

    assert await starts(person) == ["01-30T10:00", "03-30T10:00", "04-30T10:00"]


async def test_an_occurrence_that_has_gone_since_takes_no_other_along(person):
    first, *_ = await series(person, "2040-04-10", "weekly")
    only = {"vorkommen": first["zeit"]["start"]}

    answers = [await person.http.delete(f"/api/calendar/{first['id']}", params=only) for _ in "12"]

    assert [answer.json()["ausgang"] for answer in answers] == ["geaendert", "abgelehnt"]
    assert await starts(person) == ["04-17T21:00", "04-24T21:00"]


async def test_a_preview_names_a_clash_and_a_repeated_request_adds_nothing(person):
    await series(person, "2040-04-24", "weekly")
    new = {"titel": "Kino", "zeit": {"tag": "2040-04-24", "uhrzeit": "20:30"}}

    preview = await person.edit("POST", "calendar/preview", **new)
    assert [(o["befund"], o["andere"][0]["titel"]) for o in preview["einwaende"]] == [
        ("konflikt", "Chor")
    ]
    assert await starts(person) == ["04-24T21:00"]

    outcomes = [(await person.edit("POST", "calendar", **new))["ausgang"] for _ in "12"]
    assert outcomes == ["geaendert", "unveraendert"]


async def test_fields_count_in_the_zone_given(person):
    body = {"titel": "Flug", "zeit": {"tag": "2040-02-01", "uhrzeit": "23:00"}}
    await person.http.post("/api/calendar", params={"zone": "America/New_York"}, json=body)

    assert await starts(person, "2040-02-01", "2040-02-01") == ["02-01T23:00"]
    assert await starts(person, "2040-02-01", "2040-02-01", zone="Europe/Berlin") == []


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("calendar/occurrences?von=2040-01-01&bis=2042-01-01", 400),
        ("calendar/occurrences?von=9999-12-31", 422),
        ("calendar/occurrences?zone=Mond", 400),
        ("diary?bis=0001-01-01", 422),
        ("diary/9999-12-31", 422),
        ("memories?von=0001-01-01", 422),
        ("memories?suche=(%5B%5C", 200),
    ],
)
async def test_odd_parameters_get_a_clear_answer(person, path, status):
    assert (await person.http.get(f"/api/{path}")).status_code == status


async def test_all_that_was_told_of_someone_is_listed_under_any_name(person):
    told = [
        "Mein Vater Werner wohnt in Hof.",
        "Heute gab es Linsensuppe.",
        "Papa hat gestern den Zaun gestrichen.",
        "Werners Auto ist in der Werkstatt.",
    ]
    await person.say(*told)

    found = await person.get("memories", entity=await person.entity("Werner"))

    assert [memory["inhalt"] for memory in found["memories"]] == [told[3], told[2], told[0]]


async def test_namesakes_keep_their_own_passages(person):
    told = ["Meine Schwester Frida wohnt in Gotha.", "Meine Kollegin Frida spricht Dänisch."]
    await person.say(*told)

    for frida, own in zip(
        (await person.get("entities", suche="Frida"))["entities"], told, strict=True
    ):
        found = await person.get("memories", entity=frida["id"])
        assert [memory["inhalt"] for memory in found["memories"]] == [own]


async def test_a_source_is_quoted_in_the_order_in_which_it_was_said(person):
    await person.say("Ich habe einen Bruder namens Ole. Er wohnt in Celle.")
    beleg = (await person.fact("Ole", "wohnt_in"))["beleg"]
    assert beleg.index("Bruder") < beleg.index("Celle")


async def test_a_preview_of_forgetting_counts_what_then_goes(person):
    await person.say(
        "Mein Bruder Ole wohnt in Celle.",
        "Wo wohnt Ole?",
        "Trag für übermorgen um 9 Frühstück mit Ole ein.",
    )
    path = f"entities/{await person.entity('Ole')}"

    preview = await person.get(f"{path}/forgetting")
    done = await person.edit("DELETE", path)

    assert done["text"].startswith(f"Gelöscht habe ich {preview['geht']}.")
    assert ["Ole" in thing["titel"] for thing in preview["dinge"]] == [True]
    assert {fact["beziehung"] for fact in preview["fakten"]} >= {"hat_bruder", "wohnt_in"}


async def test_a_preview_that_cannot_see_everything_shows_nothing(site, person):
    report = await person.say("Heute gab es Linsensuppe.")
    async with site.service_stopped():
        assert (await person.http.get(f"/api/turns/{report.turn}/forgetting")).status_code == 503


async def test_the_diary_counts_each_day_once_and_follows_corrections_and_forgetting(site, person):
    address = await site.web.door.address(person.name, "nova")
    felt = [(0, "freude"), (1, "freude"), (2, "neutral"), (12, "wut")]
    for hours, emotion in felt:
        last = await site.web.door.talk(
            address,
            f"Ich habe {hours + 2} Stunden im Garten gearbeitet.",
            at=NOON + timedelta(hours=hours),
            perception={"emotion": emotion, "arousal": 0.8},
        )

    async def moods(einheit, bis, anzahl):
        periods = (await person.get("diary", einheit=einheit, bis=bis, anzahl=anzahl))["periods"]
        return [(period["nachrichten"], period["stimmung"]) for period in periods]

    assert await moods("tag", "2026-03-04", 3) == [(3, 0.8), (1, -0.8), (0, None)]
    assert await moods("woche", "2026-03-04", 1) == [(4, 0)]
    assert (await person.get("diary", bis="2026-06-01"))["frueher"] == "2026-03-03"

    corrected = await person.edit("PUT", f"turns/{last.turn}/feeling", emotion="freude")
    assert corrected["ausgang"] == "geaendert"
    assert await moods("monat", "2026-03-04", 1) == [(4, 0.65)]
    assert (await person.get("memories", limit=1))["memories"][0]["emotion"] == "freude"

    await person.edit("DELETE", f"turns/{last.turn}")
    assert await moods("tag", "2026-03-03", 1) == [(0, None)]
    assert len((await person.get("feelings", limit=1))["moments"]) == 1
