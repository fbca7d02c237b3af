"""Pages of what a pair holds, and the story of a turn."""

from novaberg_gateway import tracing


async def test_pages_hold_everything_once(person):
    await person.say("Mein Bruder Ole wohnt in Celle.", "Ole arbeitet bei Bosch.", "Danke!")

    first, second = [await person.get("entities", offset=offset, limit=3) for offset in (0, 3)]
    newest = await person.get("transcript", limit=2)
    oldest = await person.get("transcript", limit=2, before=newest["turns"][0]["turn"])

    assert [e["name"] for e in first["entities"] + second["entities"]][2:] == [
        "Ole",
        "Celle",
        "Bosch",
    ]
    assert [line["turn"] for line in oldest["turns"] + newest["turns"]] == [1, 2, 3]
    assert [page["more"] for page in (first, second, newest, oldest)] == [True, False, True, False]


async def test_a_small_graph_holds_the_nearest_entities_and_only_ties_among_them(person):
    await person.say("Mein Bruder Ole wohnt in Celle.", "Meine Tante Ilse wohnt in Hof.")

    graph = await person.get("graph", centre=await person.entity("Celle"), limit=2)

    assert [entity["name"] for entity in graph["entities"]] == ["Celle", "Ole"]
    assert [tie["beziehung"] for tie in graph["ties"]] == ["wohnt_in"]
    assert graph["total"] == 6


async def test_a_trace_tells_what_a_reply_rests_on(person):
    report = await person.say("Mein Bruder Ole wohnt in Celle.", "Wo wohnt mein Bruder?")

    told = await person.get(f"turns/{report.turn}/trace")

    assert "Ole" in [thing["entity"]["name"] for thing in told["gebunden"]]
    assert "Celle" in told["fakten"][0]["beleg"]
    assert {"perception", "sachlage", "responder"} <= {stage["service"] for stage in told["stages"]}


async def test_a_trace_reads_no_earlier_turns_unless_the_clocks_differ(person, monkeypatch):
    report = await person.say("Hallo!", "Danke!", "Tschüss!")
    decode, read = tracing.decoded, []
    monkeypatch.setattr(tracing, "decoded", lambda *r: read.append(decode(*r)) or read[-1])
    slack = tracing.CLOCK_SLACK

    monkeypatch.setattr(tracing, "CLOCK_SLACK", slack / 250)
    told = await person.get(f"turns/{report.turn}/trace")
    assert min(envelope.turn for envelope in read) >= report.turn - 1

    monkeypatch.setattr(tracing, "CLOCK_SLACK", slack * -1000)
    assert await person.get(f"turns/{report.turn}/trace") == told


async def test_an_outage_never_reads_as_an_empty_list(site, person):
    async with site.service_stopped():
        assert (await person.http.get("/api/calendar")).status_code == 503


async def test_the_search_gives_the_passages_that_a_question_is_answered_from(person):
    await person.say("die leiter steht jetzt hinterm schuppen", "heute gab es linsensuppe")

    found = await person.get("search", q="wo ist die leiter")
    report = await person.say("wo ist die leiter")

    assert tuple(passage["inhalt"] for passage in found["passages"]) == report.recalled
    assert "schuppen" in report.recalled[0]
