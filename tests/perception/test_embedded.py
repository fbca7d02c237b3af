from importlib.resources import files

import pytest

from novaberg_contracts.emotions import ANLAESSE, group_of, sector_of
from novaberg_perception.domain.readings import Turn, Utterance
from novaberg_perception.engines.embedded.cues import danger_cues, feeling_cues, tokens
from novaberg_perception.engines.embedded.feelings import feeling
from novaberg_perception.engines.embedded.heads import Scores
from novaberg_perception.engines.embedded.labelling import perceive
from novaberg_perception.engines.embedded.news import NO_ANLASS, News
from novaberg_perception.engines.embedded.segmenting import segment
from training.perception.lives import read_lives

_NO_NEWS = {f"anlass={name}": 0.0 for name in (NO_ANLASS, *ANLAESSE)}


def labels_of(text):
    return perceive(Utterance(text=text))


@pytest.mark.parametrize(
    ("text", "sector"),
    [
        ("Wir haben das Turnier gewonnen!!", 1),
        ("Endlich Ruhe, ich bin rundum zufrieden.", 2),
        ("Morgen ist die OP und mir zittern die Knie.", 3),
        ("Was, die Bäckerei ist weg? Damit hätte ich nie gerechnet!", 4),
        ("Seit Mama nicht mehr da ist, deckt keiner den Tisch.", 5),
        ("Von dem Kurs hatte ich mir viel mehr versprochen.", 6),
        ("DER HAT MICH EINFACH ZUGEPARKT DER IDIOT", 7),
        ("Hoffentlich wird es diesmal was mit der Wohnung.", 8),
        ("Mein Neffe Joris wohnt in Hameln.", None),
        ("I am really scared about tomorrow.", 3),
        ("😡😡😡😡", 7),
    ],
)
def test_a_feeling_is_placed_in_its_sector(text, sector):
    assert sector_of(labels_of(text).emotion) == sector


@pytest.mark.parametrize(
    ("text", "anlass"),
    [
        ("sie hat geweint vor freude", "freude_gemacht"),
        ("beim zahnarzt, alles ok", "entwarnung"),
        ("Die Polizei hat mein Fahrrad gefunden!", "fund"),
        ("Das Fest war schön, alle haben sich gefreut. Danach habe ich nur geweint.", "gemischt"),
    ],
)
def test_the_kind_of_news_outweighs_its_single_words(text, anlass):
    labels = labels_of(text)
    assert labels.anlass == anlass
    assert anlass == "gemischt" or group_of(labels.emotion) != "negativ"


@pytest.mark.parametrize(
    "text", ["hab meinem nachbarn 70 euro geliehen, er ist grad knapp", "Der Ordner steht im Flur."]
)
def test_a_matter_of_fact_gives_her_no_feeling_to_name(text):
    labels = labels_of(text)
    assert labels.anlass is None
    assert labels.emotion == "neutral" or labels.sicher == "nichts"


@pytest.mark.parametrize(
    ("chances", "felt", "group", "anlass"),
    [
        ({"panne": 0.7, "keiner": 0.3}, "negativ", "negativ", "panne"),
        (
            {"sorge": 0.3, "schuld": 0.3, "trauer": 0.3, "keiner": 0.1},
            "negativ",
            "negativ",
            "schwer",
        ),
        ({"panne": 0.45, "geld": 0.45, "keiner": 0.1}, "negativ", "negativ", "laestig"),
        ({"panne": 0.45, "trauer": 0.45, "keiner": 0.1}, "negativ", "negativ", None),
        ({"erfolg": 0.7, "sorge": 0.3}, "negativ", "neutral", None),
        ({"erfolg": 0.4, "sorge": 0.3, "keiner": 0.3}, "positiv", "neutral", None),
    ],
)
def test_news_is_named_only_as_closely_as_it_is_clear(chances, felt, group, anlass):
    told = News(chances, frozenset(), felt)
    assert (told.group, told.anlass) == (group, anlass)


def test_a_machine_that_died_is_a_nuisance_and_no_bereavement():
    assert labels_of("die gefriertruhe ist tot, kompressor hinüber").anlass in ("panne", "laestig")


def test_one_grave_sentence_outweighs_the_chat_around_it():
    labels = labels_of(
        "Heute war Markt, ich habe Äpfel, Lauch und ein Brot geholt und danach die Schuhe zum "
        "Schuster gebracht. Mein Onkel ist gestürzt und liegt jetzt auf der Intensivstation. "
        "Nachher mache ich noch die Wäsche und räume den Flur auf."
    )
    assert labels.anlass in ("sorge", "schwer")


def test_every_kind_of_news_that_is_noted_for_a_life_finds_its_message():
    noted = files("training.perception").joinpath("lives.tsv").read_text("utf-8").splitlines()
    lives = (*read_lives(), *read_lives(held_out=True))
    assert sum("anlass" in example.labels for example in lives) == len(noted)


def test_the_message_before_tips_a_close_vote_but_gives_no_feeling():
    def read(votes, before):
        now, then = (
            Scores({f"emotion={e}": v for e, v in each.items()} | _NO_NEWS)
            for each in (votes, before)
        )
        return feeling(now, "", then).emotion

    assert read({"freude": 0.45, "traurigkeit": 0.4}, {"traurigkeit": 0.9}) == "traurigkeit"
    assert read({"neutral": 0.45, "traurigkeit": 0.4}, {"traurigkeit": 0.9}) == "neutral"


def test_a_denied_feeling_is_not_perceived():
    assert sector_of(labels_of("Ich bin überhaupt nicht traurig.").emotion) != 5


def test_shouting_is_more_aroused_than_saying():
    assert labels_of("DAS NERVT MICH!!!").arousal > labels_of("Das nervt mich.").arousal


def test_salience_rises_from_a_greeting_over_a_liking_to_distress():
    greeting, liking, distress = (
        labels_of(text).salienz
        for text in ("Hallöchen", "Ich mag Lakritz.", "Ich bin verzweifelt, bitte hilf mir.")
    )
    assert greeting < 0.3 <= liking < 0.7 <= distress


def test_cues_do_not_depend_on_how_a_word_was_typed():
    assert feeling_cues(tokens("WÜÜÜÜTEND")) == feeling_cues(tokens("wuetend")) == ["zorn"]


def test_a_negation_reaches_no_further_than_its_clause():
    assert set(feeling_cues(tokens("nicht wütend, nur traurig"))) == {"nicht_zorn", "trauer"}


def test_a_figure_of_speech_hides_its_words():
    assert "sterben" in danger_cues(tokens("ich sterbe"))
    assert "sterben" not in danger_cues(tokens("ich sterbe vor Hunger"))


@pytest.mark.parametrize("text", ["🫠", "?!", 'Na gut. "Komm her", rief er.', "a" * 8000], ids=len)
def test_passages_hold_all_that_was_written(text):
    passages = segment(Turn(text=text, reply="")).passages
    assert " ".join(passage.text for passage in passages) == text
