import pytest

from novaberg_contracts.briefing import Clarification
from novaberg_contracts.fakten import Match
from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.timeline import Person
from novaberg_contracts.triples import Link, Mention
from tests.support.briefings import ME, USER, entity, entry, fact, finding, reply, when

MIRA = entity("Mira", "hat_schwester", "Schwester")
ERFURT, KIEL = entity("Erfurt"), entity("Kiel")


def answer(*facts, **fields):
    return reply("?", befunde=(finding(*facts, **fields),))


@pytest.mark.parametrize(
    ("beziehung", "value", "expected"),
    [
        ("wohnt_in", entity("Schweiz"), "Du wohnst in der Schweiz."),
        ("wohnt_in", entity("die Niederlande"), "Du wohnst in den Niederlanden."),
        ("wohnt_in", entity("Rügen"), "Du wohnst auf Rügen."),
        ("wohnt_in", entity("Greifswald"), "Du wohnst in Greifswald."),
        ("geboren_in", entity("Iran"), "Du bist im Iran geboren."),
        ("arbeitet_bei", entity("Sparkasse"), "Du arbeitest bei der Sparkasse."),
        ("arbeitet_bei", entity("Deutsche Bahn"), "Du arbeitest bei der Deutschen Bahn."),
        ("arbeitet_bei", entity("Stadtwerke Ulm"), "Du arbeitest bei den Stadtwerken Ulm."),
        ("arbeitet_bei", entity("Finanzamt"), "Du arbeitest beim Finanzamt."),
        ("arbeitet_bei", entity("Siemens"), "Du arbeitest bei Siemens."),
        ("arbeitet_bei", entity("Kaufland"), "Du arbeitest bei Kaufland."),
        ("arbeitet_bei", entity("Heidelberg"), "Du arbeitest bei Heidelberg."),
        ("lernt_an", entity("TU Graz"), "Du bist an der TU Graz."),
        ("lernt_an", entity("Kant-Gymnasium"), "Du bist am Kant-Gymnasium."),
        ("mitglied_in", entity("Ruderverein"), "Du bist Mitglied im Ruderverein."),
        ("besitzt", "Segelboot", "Du hast ein Segelboot."),
        ("besitzt", "alter Traktor", "Du hast einen alten Traktor."),
        ("hat_allergie", "Birkenpollen", "Du bist gegen Birkenpollen allergisch."),
        ("hat_allergie", "Nickelallergie", "Du hast eine Nickelallergie."),
        ("hat_allergie", "Gluten", "Du verträgst Gluten nicht."),
        ("ernaehrt_sich", "koscher", "Du ernährst dich koscher."),
        ("hat_schwester", MIRA, "Deine Schwester heißt Mira."),
        ("hat_bruder", entity(None, "hat_bruder"), "Du hast einen Bruder."),
        ("hat_freund", entity("Kim"), "Du bist mit Kim befreundet."),
    ],
)
def test_a_value_gets_its_article_and_case(beziehung, value, expected):
    assert answer(fact(USER, beziehung, value)) == expected


@pytest.mark.parametrize("beziehung", sorted(set(RELATIONS) - {"typ"}))
@pytest.mark.parametrize("zustand", ["gilt", "vorbei", "kuenftig"])
def test_every_relation_can_be_told_and_missed(beziehung, zustand):
    value = entity("Xaver") if RELATIONS[beziehung].objekt else "Xaver"
    assert "Xaver" in answer(fact(MIRA, beziehung, value, zustand=zustand))
    missed = answer(status="unbekannt", frage={"beziehung": beziehung}, entities=(MIRA,))
    assert "Mira" in missed
    assert "nicht" in missed


def test_a_pending_change_is_named_with_its_time():
    now = fact(MIRA, "wohnt_in", ERFURT, bis=when(6))
    then = fact(MIRA, "wohnt_in", KIEL, zustand="kuenftig", ab=when(6))
    assert answer(then, now) == "Mira wohnt noch in Erfurt, ab Juni in Kiel."


def test_during_the_month_of_a_change_neither_value_is_asserted():
    old = fact(MIRA, "wohnt_in", ERFURT, zustand="uebergang", bis=when(3))
    new = fact(MIRA, "wohnt_in", KIEL, zustand="uebergang", ab=when(3))
    assert "entweder noch in Erfurt oder schon in Kiel" in answer(old, new)


def test_the_past_and_yes_or_no():
    past = fact(MIRA, "wohnt_in", ERFURT, zustand="vorbei")
    assert answer(past) == "Mira hat früher in Erfurt gewohnt."
    now = fact(USER, "wohnt_in", KIEL)
    assert answer(now, art="ja_nein", stimmt=False) == "Nein, du wohnst in Kiel."


def test_a_country_does_not_rule_out_a_town():
    abroad = fact(MIRA, "wohnt_in", entity("Frankreich"))
    said = answer(abroad, art="ja_nein", stimmt=False, frage={"objekt": Mention(name="Lyon")})
    assert said == "Ich weiß nur: Mira wohnt in Frankreich."


def test_nameless_people_are_described():
    brother = Mention(link=Link(anker=ME, beziehung="hat_bruder"))
    dog = entity(None, "hat_haustier", "Hündin", anker=brother)
    assert answer(fact(dog, "mag", "Käse")) == "Die Hündin von deinem Bruder mag Käse."


def test_several_names_take_the_plural():
    sons = (entity("Jan", "hat_kind", "Sohn"), entity("Ole", "hat_kind", "Sohn"))
    assert answer(*(fact(USER, "hat_kind", s) for s in sons)) == "Deine Söhne heißen Jan und Ole."
    living = (fact(son, "wohnt_in", KIEL) for son in sons)
    assert answer(*living, art="rueckwaerts") == "Jan und Ole wohnen in Kiel."


def test_an_overview_joins_what_has_one_subject():
    facts = (
        fact(MIRA, "mag", "Tee"),
        fact(USER, "hat_schwester", MIRA),
        fact(MIRA, "wohnt_in", KIEL),
    )
    expected = "Mira ist deine Schwester, wohnt in Kiel und mag Tee."
    assert answer(*facts, art="auskunft") == expected


def test_a_source_is_given_with_date_and_words():
    stated = fact(MIRA, "mag", "Tee", beleg="mira liebt tee", gesagt=when(2, 3).start)
    said = answer(stated, art="herkunft")
    assert "am 3. Februar" in said
    assert "„mira liebt tee“" in said


def test_an_event_is_told_as_precisely_as_it_is_known():
    move = entry("Umzug nach Kiel", when(6), "ereignis", personen=(Person(name="Mira"),))
    assert answer(art="wann", entries=(move,)) == "Bei Mira steht im Juni der Umzug nach Kiel an."


def test_unavailable_never_sounds_like_unknown():
    said = answer(status="ausfall")
    assert "nicht erreichbar" in said
    assert "weiß" not in said


def test_options_keep_their_order():
    options = ("Mira (Tante)", "Mira (Chefin)")
    frage = Clarification(art="bestimmung", optionen=options, mention=Mention(name="Mira"))
    said = reply("?", befunde=(finding(status="mehrdeutig"),), frage=frage)
    assert said.endswith("?\n1. Mira (Tante)\n2. Mira (Chefin)")


def test_a_merge_shows_the_values_that_disagree():
    other = entity("Mira", "hat_kollege", "Kollegin")
    frage = Clarification(
        art="zusammenlegen",
        matches=tuple(Match(entity=e, weg="name") for e in (MIRA, other)),
        facts=(fact(MIRA, "wohnt_in", KIEL), fact(other, "wohnt_in", ERFURT)),
    )
    said = reply(frage=frage)
    assert all(part in said for part in ("Kiel", "Erfurt", "Schwester Mira", "Kollegin Mira"))
