"""Changes made outside the chat, and what the next turn makes of them."""

import pytest

SISTER = "Meine Schwester Frida wohnt in Gotha."


async def test_a_correction_replaces_the_fact_and_keeps_the_mistake_in_its_history(person):
    await person.say(SISTER)
    wrong = await person.fact("Frida", "wohnt_in")

    assert (await person.edit("PUT", f"facts/{wrong['id']}", wert="Gera"))["ausgang"] == "geaendert"

    right = await person.fact("Frida", "wohnt_in")
    history = (await person.get(f"facts/{right['id']}/history"))["facts"]
    assert {(f["objekt"]["name"], f["nichtig"]) for f in history} == {
        ("Gotha", "irrtum"),
        ("Gera", None),
    }
    again = await person.edit("PUT", f"facts/{right['id']}", wert="Gera")
    assert again["ausgang"] == "unveraendert"


async def test_one_of_several_values_is_corrected_ended_or_forgotten_alone(person):
    await person.say(
        "Ich heiße Udo.", "Ich mag Jazz.", "Ich mag Tee.", "Ich mag Schach.", "Ich mag Käse."
    )
    facts = f"entities/{await person.entity('Udo')}/facts"
    ids = {fact["wert"]: fact["id"] for fact in (await person.get(facts))["facts"]}

    await person.edit("PUT", f"facts/{ids['Jazz']}", wert="Blues")
    await person.edit("POST", f"facts/{ids['Tee']}/end")
    await person.edit("DELETE", f"facts/{ids['Schach']}")

    likes = {
        f["wert"]: f["zustand"]
        for f in (await person.get(facts))["facts"]
        if f["beziehung"] == "mag"
    }
    assert likes == {"Blues": "gilt", "Tee": "vorbei", "Käse": "gilt"}


async def test_a_renamed_person_keeps_her_facts(person):
    await person.say(SISTER)
    await person.edit("PUT", f"entities/{await person.entity('Frida')}/name", name="Frieda")
    assert "Gotha" in (await person.say("Wo wohnt Frieda?")).reply


async def test_merged_people_share_one_mappe(person):
    await person.say(SISTER, "Meine Kollegin Fritzi spricht Dänisch.")
    frida, fritzi = await person.entity("Frida"), await person.entity("Fritzi")

    merged = await person.edit("POST", f"entities/{fritzi}/merge", other=frida)

    assert merged["ausgang"] == "geaendert"
    assert (await person.fact("Frida", "spricht"))["wert"] == "Dänisch"
    assert (await person.fact("Frida", "wird_genannt"))["wert"] == "Fritzi"


async def test_a_person_is_not_merged_with_a_town(person):
    await person.say(SISTER)
    frida, gotha = await person.entity("Frida"), await person.entity("Gotha")

    refused = await person.http.post(f"/api/entities/{frida}/merge", json={"other": gotha})

    assert refused.status_code == 400
    assert (await person.fact("Frida", "wohnt_in"))["objekt"]["name"] == "Gotha"


async def test_correcting_the_name_in_a_link_renames_the_person(person):
    await person.say(SISTER)
    frida, link = await person.entity("Frida"), await person.fact("Frida", "hat_schwester")

    await person.edit("PUT", f"facts/{link['id']}", wert="Frieda")

    assert await person.entity("Frieda") == frida
    assert (await person.fact("Frieda", "wohnt_in"))["objekt"]["name"] == "Gotha"


async def test_the_page_gets_a_label_for_each_relation(person):
    script = await person.http.get("/web/js/relations.js")

    assert script.headers["content-type"].startswith("text/javascript")
    assert '"wohnt_in": ["Wohnort", "Wohnort von"]' in script.text


@pytest.mark.parametrize("what", ["fact", "entity", "turn"])
async def test_forgotten_words_are_on_no_page(person, what):
    first = await person.say(SISTER)
    last = await person.say("Wo wohnt Frida?", "Wie geht es dir?")
    paths = {
        "fact": f"facts/{(await person.fact('Frida', 'wohnt_in'))['id']}",
        "entity": f"entities/{await person.entity('Frida')}",
        "turn": f"turns/{first.turn}",
    }
    pages = ["transcript", "feelings", "graph", "entities", "memories", "profiles"]
    pages += [f"turns/{turn}/trace" for turn in range(1, last.turn + 1)]

    assert (await person.edit("DELETE", paths[what]))["ausgang"] == "geaendert"

    assert [page for page in pages if "Gotha" in str(await person.get(page))] == []


async def test_a_refused_edit_says_so(person):
    await person.say(SISTER)
    user = (await person.get("graph"))["entities"][0]["id"]
    outcome = await person.edit("DELETE", f"entities/{user}")
    assert (outcome["ausgang"], outcome["grund"]) == ("abgelehnt", "ausser_kanon")


async def test_notes_and_directives_can_be_changed(person):
    await person.say(
        "Leg eine Packliste mit Zelt und Lampe an.", "Antworte ab jetzt ohne Emojis.", "Ja"
    )
    (note,) = (await person.get("notes"))["notes"]
    (rule,) = (await person.get("directives"))["direktiven"]

    await person.edit("PUT", f"notes/{note['id']}", elemente=["Zelt", "Kocher"])
    assert (await person.get("notes"))["notes"][0]["elemente"] == ["Zelt", "Kocher"]
    await person.edit("DELETE", f"notes/{note['id']}")
    await person.edit("DELETE", f"directives/{rule['id']}")

    report = await person.say("Danke!")
    assert (report.notizen, report.direktiven) == ((), ())


async def test_an_entry_moves_only_to_a_time_that_can_be_read(person):
    await person.say("Trag für übermorgen um 9 den Sehtest ein.")
    (entry,) = (await person.get("calendar"))["entries"]
    path = f"calendar/{entry['id']}"

    assert (await person.edit("PUT", f"{path}/time", zeit="blau"))["ausgang"] == "abgelehnt"
    await person.edit("PUT", f"{path}/time", zeit="morgen um 15 Uhr")
    assert (await person.say("Danke!")).timeline[0].start.endswith("T15:00")
    await person.edit("DELETE", path)
    assert (await person.get("calendar"))["entries"] == []


async def test_a_move_on_the_page_keeps_what_its_words_leave_out(person):
    await person.say("Trag jeden Montag von 8 bis 9 Uhr Schwimmen ein.")
    (before,) = (await person.get("calendar"))["entries"]

    await person.edit("PUT", f"calendar/{before['id']}/time", zeit="um 10")

    (after,) = (await person.get("calendar"))["entries"]
    day = before["zeit"]["start"][:10]
    assert (after["zeit"]["start"][:16], after["zeit"]["ende"][:16]) == (
        f"{day}T10:00",
        f"{day}T11:00",
    )
    assert after["wiederholung"] == before["wiederholung"]


async def test_a_research_result_is_learnt_with_its_source(person):
    learnt = await person.edit(
        "POST", "recherche", text="Gotha liegt in Thüringen.", quelle="Atlas"
    )
    assert [(f["beziehung"], f["herkunft"], f["quelle"]) for f in learnt["facts"]] == [
        ("liegt_in", "recherche", "Atlas")
    ]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"text": "Gotha liegt in Thüringen."}', "quelle"),
        ('{"text": " ", "quelle": "Atlas"}', "text"),
        ('{"text": "a\\u0000", "quelle": "Atlas"}', "text"),
        ('{"text": "\\ud800", "quelle": "Atlas"}', "text"),
        ('{"text": "Gotha", "quelle": 7}', "quelle"),
        ("{", "body"),
    ],
)
async def test_a_malformed_research_result_names_the_field(person, body, field):
    headers = {"Content-Type": "application/json"}
    response = await person.http.post("/api/recherche", content=body, headers=headers)
    assert (response.status_code, response.json()["field"]) == (422, field)


@pytest.mark.parametrize("chunked", [False, True])
async def test_an_oversized_body_is_refused(person, chunked):
    body = b" " * (2**20 + 1)

    async def chunks():
        yield body

    response = await person.http.post("/api/recherche", content=chunks() if chunked else body)
    assert (response.status_code, response.json()["code"]) == (413, "too_long")
