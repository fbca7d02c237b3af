"""A model-labelled set of other people's life events, and of what only looks like one."""

import pytest

from novaberg_german.times import resolve
from tests.support.reader import NOW, Conversation

EVENTS = {
    "Meine Cousine siedelt im Oktober nach Salzburg über.": "umzug",
    "mein neffe zieht nächsten monat in seine erste wohnung": "umzug",
    "Im Januar ist meine Oma ins Pflegeheim gezogen.": "umzug",
    "Ab August wohnt mein Patensohn in Göttingen.": "umzug",
    "Mein Onkel wandert im November nach Portugal aus.": "umzug",
    "Am 7. August geben sich Nils und Aylin das Jawort.": "hochzeit",
    "meine nichte hat am samstag geheiratet": "hochzeit",
    "Die Trauung meines Bruders ist am 2. Oktober.": "hochzeit",
    "Meine Schwägerin erwartet im September ihr zweites Kind.": "geburt",
    "Vorgestern hat meine Kollegin entbunden.": "geburt",
    "mein kumpel wird im juli vater": "geburt",
    "Meine Tante wird übermorgen am Auge operiert.": "operation",
    "Opas Bypass-Operation ist am 19. April.": "operation",
    "meine mutter kommt am dienstag unters messer": "operation",
    "Meine Eltern haben sich im Februar getrennt.": "trennung",
    "Die Scheidung meiner Schwester ist am 11. Mai.": "trennung",
    "Letzten Donnerstag ist mein Großonkel verstorben.": "todesfall",
    "Meine Frau fängt im Juni bei Miele an.": "stellenwechsel",
    "mein sohn tritt am 1. august seine erste stelle an": "stellenwechsel",
    "Meine Tochter hat gestern ihr Examen bestanden.": "abschluss",
    "Mein Enkel ist im Juli mit der Ausbildung fertig.": "abschluss",
    "Mein Schwiegervater geht im Dezember in den Ruhestand.": "sonstiges",
    "Im Mai bezieht mein Bruder sein neues Haus.": "umzug",
    "Meine Cousine hat im Januar den Job gewechselt.": "stellenwechsel",
}
NON_EVENTS = [
    "Meine Cousine bringt morgen das Auto in die Werkstatt.",
    "Mein Neffe besucht uns im Oktober.",
    "Meine Oma geht jeden Sonntag in die Kirche.",
    "Mein Onkel macht im November Urlaub in Portugal.",
    "Meine Nichte würde am liebsten im Mai heiraten.",
    "Mein Bruder will im Herbst nach Wien ziehen.",
    "Vielleicht wird meine Tante im April operiert.",
    "Wenn meine Schwester im Juni umzieht, helfe ich ihr.",
    "Heiratet dein Bruder im August?",
    "Meine Mutter zieht am Freitag ihr neues Kleid an.",
    "mein kumpel kriegt morgen besuch von seiner tochter",
    "Meine Frau fängt am Montag mit dem Frühjahrsputz an.",
    "Mein Sohn wechselt am Samstag die Reifen.",
    "Meine Tochter schreibt am Dienstag eine Klausur.",
    "Mein Vater trennt seit gestern den Müll.",
    "Mein Opa ist gestern vor Langeweile fast gestorben.",
    "Meine Kollegin hat am Freitag früher Schluss gemacht.",
    "Im Film heiratet die Heldin im Mai.",
    "Lass uns ein Rollenspiel machen: Mein Bruder zieht im Mai nach Mordor.",
    "In der Mail steht: „Meine Schwester heiratet im Juli.“",
    "Mein Enkel hat am Sonntag ein Fußballturnier.",
    "Meine Schwester hofft, dass sie im Mai ein Kind bekommt.",
]


def events_in(message):
    derived = Conversation().say(message)
    return [c.ereignis for c in derived.kandidaten if c.ereignis and c.ereignis.zeitausdruck]


def test_at_least_four_in_five_events_are_found_and_none_as_the_wrong_kind():
    found = {message: {event.art for event in events_in(message)} for message in EVENTS}

    assert all(kinds <= {EVENTS[message]} for message, kinds in found.items())
    assert sum(map(bool, found.values())) >= 0.8 * len(EVENTS)


@pytest.mark.parametrize("message", NON_EVENTS)
def test_an_errand_a_wish_or_a_fiction_is_no_event(message):
    assert events_in(message) == []


def test_no_announced_event_lies_in_the_past():
    announced = [e for m in EVENTS for e in events_in(m) if e.zeitlage == "angekuendigt"]
    readings = [
        resolve(e.zeitausdruck, NOW, "Europe/Berlin", zeitlage=e.zeitlage) for e in announced
    ]

    assert len(readings) > 10
    assert all(reading.start.date() >= NOW.date() for reading in readings)
