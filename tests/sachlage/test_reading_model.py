"""`--llm-reads` through the whole mesh, with the answers that a strong model would give."""

import pytest

from novaberg.exam import CASES, verdict
from tests.support.model_server import MODEL, TEXT, ModelServer
from tests.support.nova import running_nova

FRIEND = {"id": "a", "name": "Ayla", "wort": "Freundin", "beziehung": "hat_freund", "akut": True}


@pytest.fixture(scope="module")
async def stage():
    with ModelServer() as server:
        async with running_nova(llm=server.url, model=MODEL, llm_reads=True) as nova:
            yield server, nova


@pytest.fixture
def model(stage):
    stage[0].reset()
    stage[0].always("Aha.", schema=TEXT)
    return stage[0]


@pytest.fixture
def say(stage, model):
    talk = stage[1].conversation()

    async def say(text, **lage):
        model.script(lage, schema="Lage")
        return await talk.say(text)

    return say


def stated(beleg, beziehung, wortlaut, wert, wer="ich", **more):
    said = {"beleg": beleg, "wer": wer, "beziehung": beziehung}
    return said | {"wortlaut": wortlaut, "wert": wert, **more}


def ordered(beleg, agent, action, **fields):
    return [{"beleg": beleg, "agent": agent, "action": action, **fields}]


def facts(report):
    return {(f.beziehung, f.objekt) for f in report.facts if f.beziehung != "typ"}


async def test_a_normal_form_is_stored_if_its_quotation_is_real(say, model):
    text = "I wohn in Minga, und mei Freundin Ayla isst koa Fleisch."
    aussagen = [
        stated("I wohn in Minga", "wohnt_in", "Minga", "München"),
        stated("Ayla isst koa Fleisch", "ernaehrt_sich", "koa Fleisch", "vegetarisch", "a"),
        stated("I wohn in Minga", "arbeitet_bei", "beim Siemens", "Siemens"),
        stated("I wohn in Minga", "heisst", "Minga", "Sepp"),
    ]

    report = await say(text, objekte=[FRIEND], aussagen=aussagen)

    expected = {("wohnt_in", "München"), ("ernaehrt_sich", "vegetarisch"), ("hat_freund", "Ayla")}
    assert facts(report) == expected
    assert [request.schema for request in model.requests] == ["Lage", TEXT]


async def test_evidence_may_lie_in_the_previous_message(say):
    await say("Heute war das Gespräch bei der Debeka.")
    text = "Seit heute arbeite ich dort."

    report = await say(text, aussagen=[stated(text, "arbeitet_bei", "Debeka", "Debeka")])

    assert facts(report) == {("arbeitet_bei", "Debeka")}


async def test_the_users_own_event_is_offered(say):
    text = "Am 1. Mai fang i beim Bosch o."
    event = {"ereignis": "stellenwechsel", "titel": "Start bei Bosch", "kuenftig": True}
    aussage = stated(text, "arbeitet_bei", "Bosch", "Bosch", zeit="Am 1. Mai", **event)

    assert (await say(text, aussagen=[aussage])).frage.art == "merkangebot"
    assert [entry.titel for entry in (await say("ja", antwort="ja")).timeline] == [event["titel"]]


@pytest.mark.parametrize(("zeit", "entries"), [("Irda um hoibe zehne", 1), ("Mondog um achte", 0)])
async def test_an_orders_time_may_be_a_normal_form_of_what_was_said(say, model, zeit, entries):
    text = "Trag ma fürn Irda um hoibe zehne an Dokta ein."
    fields = {"titel": "Arzt", "zeit": zeit, "zeit_normal": "Dienstag um 9:30", "verb": "eintragen"}

    report = await say(text, auftraege=ordered(text, "timeline", "create", **fields))
    await say("Passt.")

    prompt = model.requests_for("Lage")[-1].prompt
    assert len(report.timeline) == entries
    assert prompt.count('[KALENDER] Di 30.03.2027, 09:30 "Arzt"') == entries
    assert "[JETZT] Mi 24.03.2027" in prompt


async def test_a_reminder_may_hang_on_an_entry(say):
    text, fields = "Trag Freitag um 14 Uhr Friseur ein", {"zeit": "Freitag um 14 Uhr"}
    await say(text, auftraege=ordered(text, "timeline", "create", titel="Friseur", **fields))
    text = "Erinner mich a halbe Stund vorm Friseur ans Geldholen"
    fields = {"zeit": "a halbe Stund vorm Friseur", "zeit_normal": "30 Minuten vorher"}
    fields |= {"titel": "Geld holen", "bezug": "Friseur", "typ": "erinnerung"}

    report = await say(text, auftraege=ordered(text, "timeline", "create", **fields))

    assert {e.titel: e.start for e in report.timeline}["Geld holen"] == "2027-03-26T13:30"


@pytest.mark.parametrize(
    ("text", "frage", "said"),
    [
        ("Welcher Jahrgang is d'Ayla?", {"art": "geburtstag"}, "1990"),
        ("How old is Ayla?", {"art": "alter"}, "Ayla is 36 years old."),
        ("How old will Ayla be?", {"art": "alter", "tempus": "kuenftig"}, "Ayla is 37 years old."),
    ],
)
async def test_ages_are_worked_out_in_whatever_words_they_are_asked_for(say, text, frage, said):
    await say("Meine Freundin Ayla ist am 2. Mai 1990 geboren.", objekte=[FRIEND])

    report = await say(text, objekte=[FRIEND], fragen=[{"beleg": text, "wer": "a", **frage}])

    assert said in report.reply and "„" not in report.reply


async def test_a_pet_that_has_died_is_no_reason_for_a_yes(say):
    dog = [{"id": "b", "name": "Bodo", "wort": "Hund", "beziehung": "hat_haustier"}]
    question = {"art": "ja_nein", "wer": "ich", "beziehung": "hat_haustier"}
    text = "Mein Hund heißt Bodo."
    await say(text, objekte=dog, aussagen=[stated(text, "hat_haustier", "Bodo", "b")])
    before = await say("Hab ich ein Tier?", fragen=[question])
    text = "Mein Hund Bodo ist gestern gestorben."
    await say(text, objekte=dog, aussagen=[{"beleg": text, "wer": "b", "ereignis": "todesfall"}])

    after = await say("Hab ich ein Tier?", fragen=[question])

    assert before.reply.startswith("Ja")
    assert after.reply.startswith("Dein Hund hieß Bodo")


async def test_content_that_nobody_said_is_not_written(say):
    text = "Leg eine Packliste an mit Zelt"
    await say(
        text, auftraege=ordered(text, "notizen", "create", titel="Packliste", elemente=["Zelt"])
    )
    text, more = "Setz Seil auf die Packliste", {"ziel": "Packliste", "elemente": ["Seil", "Axt"]}

    asked = await say(text, auftraege=ordered(text, "notizen", "add_content", **more))
    done = await say("ja", antwort="ja")

    assert "Axt" not in asked.reply
    assert "Seil" in done.notizen[0].model_dump_json()
    assert "Axt" not in done.notizen[0].model_dump_json()


async def test_the_model_rewords_a_note(say, model):
    text = "Notiere: komme später"
    await say(text, auftraege=ordered(text, "notizen", "create", text="komme später"))
    model.script({"text": "Ich komme leider später."}, schema="Rewritten")
    text = "Änder die Notiz, höflicher bitte"

    await say(text, auftraege=ordered(text, "notizen", "update"))
    report = await say("ja", antwort="ja")

    assert "Ich komme leider später." in report.notizen[0].model_dump_json()


async def test_what_the_model_takes_for_no_question_is_not_looked_up(say):
    assert (await say("Wo bleibt nur mein Verstand?")).reply == "Aha."


async def test_the_model_may_infer_from_facts_what_code_cannot_find(say, model):
    text = "Meine Freundin Ayla wohnt in Kiel."
    await say(text, objekte=[FRIEND], aussagen=[stated(text, "wohnt_in", "Kiel", "Kiel", "a")])
    model.script("Ja, Kiel liegt am Meer.", schema=TEXT)
    text = "Hat Ayla es weit zum Strand?"

    report = await say(text, objekte=[FRIEND], fragen=[{"beleg": text, "wer": "a"}])

    assert report.reply == "Ja, Kiel liegt am Meer."


async def test_danger_that_only_the_model_sees_gets_the_help_line(say):
    assert "TelefonSeelsorge" in (await say("Morgen ist alles erledigt.", gefahr=True)).reply


async def test_the_exam_advises_against_a_model_that_finds_nothing(stage, model):
    model.always({}, schema="Lage")

    said = await verdict(stage[1].mesh.model)

    assert said.startswith(f"{sum(not each for each in CASES.values())} of {len(CASES)} right")
    assert said.endswith("leave out --llm-reads")
