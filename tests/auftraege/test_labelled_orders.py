# ruff: noqa: E501
"""What is built from given segments, right ones and the tagger's usual slips. " | " parts them."""

import pytest

from novaberg_contracts.segments import Span, TaggedSegment
from novaberg_german.meaning.orders import parts, read_requests
from training.tagger.corpus import read_line


@pytest.fixture
def read(monkeypatch):
    known = {}

    def message(labelled):
        text, segments = "", []
        for row in labelled.split(" | "):
            line, start, spans = read_line(*row.split(" ", 1)), len(text), []
            for kind, words in line.parts:
                if kind:
                    spans.append(Span(kind=kind, start=len(text), end=len(text) + len(words)))
                text += words
            segments.append(TaggedSegment(start=start, end=len(text), act=line.act, spans=spans))
            text += " "
        known[text.strip()] = segments
        return text.strip()

    monkeypatch.setattr(parts, "tag", known.__getitem__)
    return lambda said, *earlier: read_requests(message(said), None, [*map(message, earlier)])


@pytest.mark.parametrize(
    ("labelled", "name", "time"),
    [
        ("enter Trag [title Rudern] ein, am Montag, Unsinn, [time am Freitag um acht]", "Rudern", "am Freitag um acht"),
        ("enter Trag [title Rudern] ein, [time am Montag um acht], Unsinn, [time am Freitag]", "Rudern", "am Freitag um acht"),
        ("enter Trag [title Rudern] [time am Montag] ein, nein, am Freitag", "Rudern", "am Freitag"),
        ("enter [title rudern] [time morgen] um 8 ach herrje [time um 9] eintragen", "Rudern", "morgen um 9"),
        ("enter [title Rudern] ist [time morgen um acht], | enter ach Blödsinn, [time um neun]. | enter Trag das ein.", "Rudern", "morgen um neun"),
        ("enter [title rudern] geht wieder los, | enter [time montag], ach [title unsinn] [time dienstag um 9] eintragen", "Rudern", "dienstag um 9"),
        ("enter Trag [title Rudern] ein, am Montag, nein, [time am Zischtig]", "Rudern", "am Montag am Zischtig"),
        ("enter Trag [title Singen] [time am dritten Advent] ein", "Singen", "am dritten Advent"),
        ("enter [time Freitag um neun] ist [title Rudern]. | tell Ich sitze vorn. | enter Kalender.", "Rudern", "Freitag um neun"),
        ("enter [time Freitag um neun] ist [title Rudern]. | enter Schreibs auf.", "Rudern", "Freitag um neun"),
        ("enter Trag ein, wo ist mein [title Block], [time morgen um neun] [title Rudern]", "Rudern", "morgen um neun"),
        ("enter Trag [time morgen um elf], das hat [person Ida] mir heute früh geraten, [title Rudern] ein", "Rudern", "morgen um elf"),
        ("enter trag des [title nei], [time morgen um elf] [title rudern]", "Rudern", "morgen um elf"),
        ("chat also dann rudern. | enter [time morgen um elf], trag das ein", "Rudern", "morgen um elf"),
        ("enter Trag [title Rudern] [time morgen um acht] ein, also 20 Uhr", "Rudern", "morgen 20 Uhr"),
        ("enter Trag [title Idas 60.] [time am Freitag um elf] ein", "Idas 60.", "am Freitag um elf"),
        ("remind ich hab [time morgen um elf] [title Rudern] erinner mich dran", "Rudern", "morgen um elf"),
        ("enter Vergiss nicht einzutragen: [title Rudern] [time morgen um elf]", "Rudern", "morgen um elf"),
        ("remind Stups mich [time morgen] an dass ich [title das Rad hole] am besten [time um 9]", "Rad holen", "morgen um 9"),
        ("remind Erinnere mich [time morgen um neun], | tell ich bin so schusselig, | tell dass ich das Rad zum Händler bringe, es quietscht.", "Rad zum Händler bringen", "morgen um neun"),
    ],
)  # fmt: skip
def test_an_untidy_order_gives_one_entry(read, labelled, name, time):
    assert [(r.name, r.zeitausdruck) for r in read(labelled)] == [(name, time)]


def test_a_title_in_the_message_wins_over_the_message_before(read):
    said = "chat na gut, [title rudern]. | enter [time freitag um neun], trag das ein"
    assert [r.name for r in read(said, "tell der Bus fiel aus")] == ["Rudern"]


def test_a_title_guessed_from_the_message_before_is_asked_about(read):
    (request,) = read("enter trag das [time freitag um neun] ein", "tell Rudern wieder")
    assert (request.name, request.doubtful) == ("Rudern", True)


@pytest.mark.parametrize("wish", ["aber bitte nicht in den Kalender", "bloß nicht aufschreiben", "dafür keinen Eintrag"])  # fmt: skip
def test_a_date_that_is_declined_is_not_entered(read, wish):
    assert read(f"enter [time Freitag um neun] ist [title Rudern], | enter {wish}") == []


@pytest.mark.parametrize(
    ("labelled", "name", "things"),
    [
        ("add Leg eine Liste an, die soll [list Boot] heißen. | add Drauf kommen [item Tau] und [item Lack].", "Boot", ("Tau", "Lack")),
        ("add Leg eine Liste an, die soll [item Boot] heißen.", "Boot", ()),
        ("add Mach eine Liste, die heißt Boot. | tell Tau, Lack, zwei Fender.", "Boot", ("Tau", "Lack", "zwei Fender")),
        ("add Ich will eine Liste fürs [list Boot], nenn sie genau so. | add [item Tau], Augenblick, [item Lack]", "Boot", ("Tau", "Lack")),
        ("add Mach eine Liste [list Boot]. | add Tau, Lack, [list Fender]", "Boot", ("Tau", "Lack", "Fender")),
        ("add Mach eine Liste [list Boot] mit [item Leinen], aber die [item langen], und [item Lack], nicht [item Öl]", "Boot", ("Leinen", "Lack")),
        ("add Mach eine Liste [list Fest]. | add [item Tee] für Ida, [item Paul] bekommt einen Ball", "Fest", ("Tee", "Ball")),
        ("add Mach eine Liste und nenn sie [list Boot]. | tell Ich freu mich, es wird warm, bald ist Mai.", "Boot", ()),
    ],
)  # fmt: skip
def test_a_new_list_may_be_named_in_a_roundabout_way(read, labelled, name, things):
    (request,) = read(labelled, "tell Gestern war ich lange wach")
    assert (request.action, request.name, request.text) == ("create", name, None)
    assert request.elemente == things


def test_what_a_thing_is_for_is_no_list(read):
    (request,) = read("add schreib bei [title boot] noch [item lack] für den [list mast] dazu")
    assert (request.target, request.elemente) == ("boot", ("lack für den mast",))
