import re
from datetime import timedelta
from string import Formatter
from uuid import uuid4

import pytest

from novaberg_contracts.auftraege import Outcome
from novaberg_contracts.briefing import Clarification, Results
from novaberg_contracts.conversation import Exchange
from novaberg_contracts.derivation import Appointment
from novaberg_contracts.ei_calc import NovaState, Weighted
from novaberg_contracts.emotions import ANLAESSE, EMOTIONS, NOTFALL, SPRACH_STILE
from novaberg_contracts.fakten import Mappe
from novaberg_contracts.gedaechtnis import Memory, Recalled
from novaberg_contracts.segments import TaggedSegment
from novaberg_contracts.timeline import Termine
from novaberg_contracts.triples import EventReading, Mention
from novaberg_responder.domain import phrasebook
from novaberg_responder.domain.assembly import Censor, assemble
from novaberg_responder.domain.draft import Draft
from novaberg_responder.domain.german.polite import polite
from novaberg_responder.domain.manner import Manner, manner_of
from novaberg_responder.domain.phrasebook import table
from novaberg_responder.domain.sentences import split_sentences
from novaberg_responder.domain.stance import conveyed
from novaberg_responder.domain.state import Recent
from novaberg_responder.domain.tuning import Tuning
from novaberg_responder.engines.embedded.composing import compose
from tests.support.briefings import (
    ME,
    USER,
    entity,
    entry,
    fact,
    feeling,
    finding,
    reply,
    request,
    rules,
    statement,
    when,
)
from tests.support.mesh import MARCH


def wordings(node):
    if isinstance(node, float):
        return []
    if isinstance(node, str):
        slots = {name: "X" for _, name, _, _ in Formatter().parse(node) if name}
        return [node.format(**slots)] if node.endswith((".", "!", "?")) else []
    return [
        w for child in (node.values() if isinstance(node, dict) else node) for w in wordings(child)
    ]


@pytest.mark.parametrize(
    "name", ["reactions", "news", "echoes", "courtesies", "answers", "english"]
)
def test_no_wording_claims_a_save(name):
    censor = Censor(request())
    sentences = [s for text in wordings(table(name)) for s in split_sentences(text)]
    assert sentences
    assert [s for s in sentences if censor.objection(s)] == []


@pytest.mark.parametrize("emotion", EMOTIONS)
@pytest.mark.parametrize("stil", SPRACH_STILE)
def test_no_reaction_repeats_within_five_turns(emotion, stil):
    recent, said = Recent(), []
    for turn in range(1, 13):
        asked = request(turn=turn, user=feeling(emotion, sprach_stil=stil))
        draft = compose(asked.model_copy(update={"recent": recent}))
        recent = Recent(wendungen=(draft.wendungen, *recent.wendungen))
        assert draft.saetze not in said[-5:]
        said.append(draft.saetze)


def test_three_styles_get_three_replies():
    styles = ("jugendlich", "formell", "emotional")
    assert len({reply(user=feeling("frustration", sprach_stil=stil)) for stil in styles}) == 3


def test_the_vector_and_her_own_conflict_are_heard():
    plain = reply(user=feeling("traurigkeit", bloecke=("laenge_knapp",)))
    sinking = reply(user=feeling("traurigkeit", "spirale"))
    glad = (Weighted(emotion="freude", gewicht=0.9, arousal=0.6),)
    torn = reply(user=feeling("traurigkeit"), nova=NovaState(konflikt=True, verlauf=glad))
    assert sinking.removeprefix(plain).strip() in table("reactions")["haltung"]["spirale"]
    assert torn.removeprefix(plain).strip() in table("reactions")["konflikt"]["negativ"]


def tagged(*parts, **fields):
    """A message and its segments, from pairs of an act with its marks and words."""
    text = " ".join(words for _, words in parts)
    segments = []
    for labels, words in parts:
        act, *marks = labels.split("+")
        start = text.index(words)
        segments.append(TaggedSegment(start=start, end=start + len(words), act=act, marks=marks))
    return reply(text, segments=tuple(segments), **fields)


OFFER = Clarification(art="merkangebot", termin=Appointment(titel="MRT", zeitausdruck="am Montag"))
STORY = ("tell", "wir haben dann den ganzen Nachmittag im Regen auf den Abschleppwagen gewartet")


def test_an_offer_steps_back_behind_grave_news():
    said = reply(user=feeling("unsicherheit", anlass="sorge"), frage=OFFER)
    sympathy, _, offer = said.partition(": ")
    assert sympathy.startswith(tuple(table("news")["sorge"]["sagt"]))
    assert "„MRT“" in offer


@pytest.mark.parametrize("felt", [{"sicher": "nichts"}, {"emotion": "freude"}])
def test_a_weighty_date_gets_good_wishes_before_the_offer_and_no_cheer(felt):
    said = tagged(("plan+weighty", "am Montag ist das MRT"), user=feeling(**felt), frage=OFFER)
    assert said.startswith(tuple(table("reactions")["daumen"]))
    assert "„MRT“" in said


def test_a_side_remark_is_told_back_only_if_it_is_vital():
    def told(beziehung):
        remark = statement(ME, beziehung, "Fenchel").model_copy(update={"belege": ("Fenchel",)})
        unsure = feeling("frustration", sicher="nichts")
        return tagged(STORY, ("tell", "und dann noch Fenchel"), user=unsure, aussagen=(remark,))

    assert told("mag_nicht") in table("reactions")["zuhoeren"]["negativ"]
    assert "Fenchel" in told("hat_allergie")


def test_a_story_or_half_a_clause_is_not_parroted():
    story = {"user": feeling("freude", sicher="nichts"), "nacherzaehlt": "der Hund hat gebellt"}
    half = {"user": feeling(), "nacherzaehlt": "der Pass lag nach drei Tagen"}
    assert "Hund" not in reply("der Hund hat gebellt", **story)
    assert "Pass" not in reply("der Pass lag nach drei Tagen Suche im Schuh", **half)


def test_a_courtesy_or_a_remark_inside_a_story_is_not_answered():
    quoted = tagged(STORY, ("tell", "und er sagt nur sorry"), akte=("entschuldigung",))
    meant = tagged(("chat", "sorry"), STORY, akte=("entschuldigung",))
    assert quoted not in table("courtesies")["entschuldigung"]
    assert meant in table("courtesies")["entschuldigung"]
    assert "Sprachmodell" not in tagged(STORY, ("world", "wer braucht das"), akte=("weltwissen",))
    assert "Sprachmodell" in tagged(STORY, ("world", "was kostet das?"), akte=("weltwissen",))


def test_good_wishes_name_a_person_only_if_the_news_is_theirs():
    ill = {"user": feeling(anlass="krank"), "mappen": (Mappe(status="ok", entity=entity("Ida")),)}
    assert "Ida" in reply("Ida hat Scharlach", **ill)
    assert "Ida" not in reply("Ida hat mich angesteckt", **ill)


def test_days_later_she_does_not_speak_of_a_moment_ago():
    sinking = {"user": feeling("traurigkeit", "spirale")}
    assert reply(zuletzt=MARCH - timedelta(days=2), **sinking) != reply(zuletzt=MARCH, **sinking)


@pytest.mark.parametrize(
    ("text", "felt", "key"),
    [
        ("My uncle is in hospital.", {"anlass": "sorge"}, "felt.heavy"),
        ("We won the cup!", {"emotion": "freude"}, "felt.positiv"),
        ("My sister likes Jazz.", {}, "listening"),
        ("thank you so much", {}, "says.thanks"),
        ("How tall is the Eiffel Tower?", {}, "needs_model"),
    ],
)
def test_english_gets_english_and_no_fact_back(text, felt, key):
    said = reply(text, user=feeling(**felt), aussagen=(statement(ME, "mag", "Jazz"),))
    assert said in phrasebook.entry(f"english.{key}")


@pytest.mark.parametrize("text", ["is so", "i mog di", "do is er", "her damit", "thank you"])
def test_dialect_and_borrowed_words_do_not_make_her_speak_english(text):
    before = Exchange(turn=1, at=MARCH, text="Ich bin wieder da.", reply="Hallo!")
    assert reply(text, user=feeling(), exchanges=(before,)) in table("reactions")["knapp"]["alle"]


def test_a_statement_is_picked_up():
    assert "Jazz" in reply(aussagen=(statement(ME, "mag", "Jazz"),))
    assert "deinem Vermieter" in reply("mein vermieter spinnt", user=feeling("wut"))


def test_likes_and_dislikes_are_not_run_together():
    said = reply(aussagen=(statement(ME, "mag", "Jazz"), statement(ME, "mag_nicht", "Polka")))
    assert "Jazz und Polka nicht" not in said
    assert "Polka nicht" in said


@pytest.mark.parametrize("text", ["😭😭", "{0} {wem}", "WHAT A DAY", "mein Hund. " * 720, "?"])
def test_any_message_gets_a_short_reply(text):
    assert 0 < len(reply(text, user=feeling("stress"))) < 200


def test_a_draft_that_failed_is_admitted():
    assert "Fehler" in assemble(request(), Draft(abbruch="KeyError")).text


def test_a_feeling_is_named_only_as_far_as_she_is_sure():
    rows = table("reactions")
    sure, half, unsure = (
        reply(user=feeling("wut", sicher=sicher)) for sicher in ("gefuehl", "gruppe", "nichts")
    )
    assert sure in rows["gefuehl"]["wuetend"]["alle"]
    assert half in rows["gruppe"]["negativ"]
    assert unsure in rows["knapp"]["alle"]


@pytest.mark.parametrize("anlass", ANLAESSE)
def test_each_kind_of_news_has_its_own_reaction(anlass):
    said = reply(user=feeling(sicher="nichts", anlass=anlass))
    assert said.startswith(tuple(table("news")[anlass]["sagt"]))


def test_what_is_no_fact_is_told_back():
    assert "er Pass liegt im Safe" in reply(user=feeling(), nacherzaehlt="der Pass liegt im Safe")


def test_a_stop_that_ends_what_is_told_back_is_not_doubled():
    said = reply(user=feeling(), nacherzaehlt="dein Spind ist der 12.")
    assert "ist der 12." in said
    assert ".." not in said


def test_she_asks_only_if_she_has_not_lately_and_may():
    torn = {"user": feeling("unsicherheit", anlass="zwiespalt")}
    asked = Exchange(turn=1, at=MARCH, text="Hallo", reply="Hallo! Wie geht es dir?")
    assert reply(**torn).endswith("?")
    assert "?" not in reply(exchanges=(asked,), **torn)
    assert "?" not in reply(standing=rules("Keine Gegenfragen mehr"), **torn)


def test_an_emergency_gets_the_answer_and_a_wish_to_die_does_not():
    asked = {"befunde": (finding(fact(USER, "hat_allergie", "Latex")),)}
    emergency = reply(user=feeling("stress", gefahr=True, anlass=NOTFALL), **asked)
    assert "Notruf" in emergency.partition("Latex")[0]
    assert "Latex" in emergency
    assert "Latex" not in reply(user=feeling("verzweiflung", gefahr=True), **asked)


def test_a_death_years_ago_gets_no_condolences():
    death = EventReading(
        person=Mention(name="Uwe"), art="todesfall", titel="Tod", zeitausdruck="vor zehn Jahren"
    )
    said = reply(user=feeling(), aussagen=(statement(ereignis=death),))
    assert said in table("reactions")["lange_her"]


@pytest.mark.parametrize(
    ("labels", "meant"),
    [
        ({"emotion": "traurigkeit"}, "traurigkeit"),
        ({"emotion": "wut"}, "traurigkeit"),
        ({"emotion": "stress"}, "unsicherheit"),
        ({"emotion": "begeisterung"}, "freude"),
        ({"emotion": "wut", "sicher": "nichts"}, "neutral"),
    ],
)
def test_she_means_sympathy_and_does_not_take_on_anger(labels, meant):
    assert conveyed(request(user=feeling(**labels)).briefing).emotion == meant


def test_a_sigh_is_not_answered_like_a_question():
    sigh = {"befunde": (finding(art="offen", status="unbekannt"),)}
    assert "weiß" not in reply("wo soll das enden?", user=feeling("stress", arousal=0.8), **sigh)
    assert "weiß" in reply("wo soll das enden?", user=feeling(), **sigh)


def test_a_death_gets_no_cheer_whatever_was_perceived():
    death = EventReading(person=Mention(name="Uwe"), art="todesfall", titel="Tod")
    assert "leid" in reply(user=feeling("freude"), aussagen=(statement(ereignis=death),))


def test_danger_brings_the_help_line_and_no_question():
    said = reply(
        user=feeling("verzweiflung", gefahr=True),
        frage=Clarification(art="rueckfrage", text="Welche Liste?"),
        standing=rules("Nenn nie Telefonnummern", "Antworte kurz"),
    )
    assert said.endswith(Tuning().help_line)
    assert "?" not in said
    with pytest.raises(ValueError, match="help_line"):
        Tuning(help_line=" ")


def test_a_greeting_after_a_pause_takes_something_up():
    back = {"akte": ("gruss",), "termine": Termine(eigene=(entry("TÜV", when(3, 25, 8, 0)),))}
    yesterday = MARCH - timedelta(days=1)
    assert "„TÜV“ ist morgen um 8:00 Uhr" in reply(zuletzt=yesterday, **back)
    assert "TÜV" not in reply(zuletzt=MARCH, **back)
    worry = Memory(
        id=uuid4(),
        inhalt="Ich bange um den Job",
        beobachter="user",
        gesagt=yesterday,
        turn=1,
        gewicht=1,
        grund="offen",
    )
    assert "bange um den Job" in reply(
        zuletzt=yesterday, recalled=Recalled(memories=(worry,)), **back
    )


@pytest.mark.parametrize(
    ("texts", "manner"),
    [
        (["Nenn mich ab jetzt Käpt"], Manner(nickname="Käpt")),
        (["Du sollst mich Boss nennen"], Manner(nickname="Boss")),
        (["Nenn mich Boss", "Nenn mich nie wieder Boss"], Manner()),
        (["Sag einfach Jo zu mir"], Manner(nickname="Jo")),
        (["Sprich mich mit Sie an"], Manner(siezen=True)),
        (["Du siezt mich immer", "Duz mich wieder"], Manner()),
        (["Keine langen Antworten"], Manner(kurz=True)),
        (["Benutze Emojis", "Keine Emojis mehr"], Manner()),
        (["Hör auf, so therapeutisch zu fragen"], Manner(fragen=False)),
        (["Frag nicht nach jeder Nachricht nach"], Manner(fragen=False)),
        (["Keine Rückfragen", "Frag ruhig öfter nach"], Manner()),
        (["Frag nie nach meinem Gewicht"], Manner()),
        (["Sag mir immer die Wahrheit"], Manner()),
    ],
)
def test_directives_that_code_can_follow(texts, manner):
    assert manner_of(rules(*texts).direktiven) == manner


def test_she_says_so_if_she_cannot_follow_a_rule():
    def stored(text):
        anweisungen = rules(text).direktiven
        outcome = Outcome(
            agent="direktiven",
            action="create",
            ausgang="abgeschlossen",
            geaendert=True,
            text="Gilt ab jetzt.",
            anweisungen=anweisungen,
        )
        return reply(ergebnis=Results(auftraege=(outcome,)))

    assert "Sprachmodell" in stored("Reime immer")
    assert stored("Antworte kurz") == "Gilt ab jetzt."


def test_the_polite_form_changes_verbs_and_spares_quotations():
    assert polite("Du ernährst dich vegan: „du auch“.") == "Sie ernähren sich vegan: „du auch“."
    assert polite("Nimm dir Zeit, ich höre dir zu.") == "Nehmen Sie sich Zeit, ich höre Ihnen zu."


def test_every_wording_has_a_polite_form():
    names = ("reactions", "news", "echoes", "courtesies", "answers", "outcomes", "questions")
    said = [polite(text) for name in names for text in wordings(table(name))]
    leftover = re.compile(r"\b(?!(?:selbst|erst|ernst|fest|Last|sonst|[Ii]st)\b)\w+st\b")
    clauses = [c for text in said for c in re.split("[,.:?!–]", text) if "Sie" in c.split()]
    assert [clause for clause in clauses if leftover.search(clause)] == []
