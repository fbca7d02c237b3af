import pytest

from novaberg_contracts.fakten import FindFacts, FindNames
from novaberg_contracts.triples import Mention
from novaberg_fakten.domain.views import queries
from tests.support.fakten import ICH, Memory, candidate, linked, order, sister, triple


@pytest.fixture
async def family():
    memory = Memory()
    for beziehung, name, rolle in [
        ("hat_schwester", "Mira Söder", None),
        ("hat_bruder", "Jörg", None),
        ("hat_mutter", "Andrea", None),
        ("hat_vater", "Uwe", None),
        ("hat_kind", "Emmi", "Tochter"),
        ("hat_kind", "Ben", "Sohn"),
        ("hat_verwandte", "Herta", "Oma"),
        ("hat_verwandte", "Gabi", "Tante"),
        ("hat_haustier", "Flocke", "Kater"),
        ("hat_haustier", "Benno", "Dackel"),
        ("kennt", "Frau Lenz", "Hausärztin"),
        ("arbeitet_bei", "Zeiss", None),
    ]:
        await memory.say(ICH, beziehung, name, rolle=rolle)
    await memory.say("Pia", "verheiratet_mit", "Jörg")
    await memory.say("Jörg", "hat_kind", "Lotte")
    await memory.say("Mira", "wird_genannt", "Mimi")
    return memory


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("JOERG", ["Jörg"]),
        ("der Jörg", ["Jörg"]),
        ("Miras", ["Mira Söder"]),
        ("Mimi", ["Mira Söder"]),
        ("Mara", []),
        ("Andreas", []),
        ("Frau", []),
        (Mention(name="Jörg", andere=True), []),
        (Mention(name="Jörg", typ="ort"), []),
        (Mention(name="Benno", typ="person"), ["Benno"]),
        (sister(), ["Mira Söder"]),
        (sister("Jörg"), []),
        (linked("Tochter", "hat_kind"), ["Emmi"]),
        (linked("Kind", "hat_kind"), ["Emmi", "Ben"]),
        (linked("Eltern", "hat_mutter"), ["Andrea", "Uwe"]),
        (linked("Geschwister", "hat_bruder"), ["Mira Söder", "Jörg"]),
        (linked("Großmutter", "hat_verwandte"), ["Herta"]),
        (linked("Opa", "hat_verwandte"), []),
        (linked("Katze", "hat_haustier"), ["Flocke"]),
        (linked("Hund", "hat_haustier"), ["Benno"]),
        (linked("Hamster", "hat_haustier"), []),
        (linked("Ärztin", "kennt"), ["Frau Lenz"]),
        (linked("Arbeitgeber", "arbeitet_bei"), ["Zeiss"]),
        (linked("Frau", "verheiratet_mit", of=linked("Bruder", "hat_bruder")), ["Pia"]),
        (linked("Kind", "hat_kind", of="Uwe"), ["Nutzer"]),
        (linked("Enkel", "hat_verwandte", of="Herta"), ["Nutzer"]),
        (linked("Bruder", "hat_bruder", of="Mira"), []),
        (linked("Vater", "hat_vater", of="Lotte"), ["Jörg"]),
        (linked("Mutter", "hat_mutter", of="Lotte"), []),
    ],
)
async def test_a_reference_finds_exactly_who_is_meant(family, reference, expected):
    assert family.found(reference) == expected


async def test_names_are_found_in_a_text_as_whole_words(family):
    query = FindNames(text="war mit mira soeder und joergs frau bei Frau Lenz, Benjamin auch")
    found = queries.find_names(family.reader(), query).names

    assert [known.name for known in found] == ["Mira Söder", "Jörg", "Frau Lenz"]


async def test_facts_are_found_backwards_from_their_object(family):
    query = FindFacts(beziehung="verheiratet_mit", objekt_id=family.id("Pia"))

    assert [f.text for f in queries.find(family.reader(), query).facts] == [
        "Pia verheiratet_mit Jörg"
    ]


async def test_a_chain_of_relation_forms_creates_each_link():
    memory = Memory()
    wife = linked("Frau", "verheiratet_mit", "Pia", of=linked("Bruder", "hat_bruder"))
    await memory.say(wife, "arbeitet_als", "Pilotin")

    assert memory.facts() == {
        "Nutzer hat_bruder Bruder des Nutzers",
        "Bruder des Nutzers verheiratet_mit Pia",
        "Pia arbeitet_als Pilotin",
    }


@pytest.mark.parametrize(
    "later",
    [(sister(), "heisst", "Mira"), (ICH, "hat_schwester", "Mira"), (sister("Mira"), "mag", "Tee")],
)
async def test_a_name_learnt_later_goes_to_the_nameless_entity(later):
    memory = Memory()
    await memory.say(sister(), "wohnt_in", "Ulm")
    await memory.say(*later)

    assert memory.found(sister()) == ["Mira"]
    assert "Mira wohnt_in Ulm" in memory.facts()


async def test_naming_a_colleague_does_not_rename_another():
    memory = Memory()
    await memory.say(ICH, "hat_kollege", "Jan")
    await memory.say(linked("Kollege", "hat_kollege", entity_id=memory.id("Jan")), "heisst", "Tom")

    assert memory.found(linked("Kollege", "hat_kollege")) == ["Jan", "Tom"]


async def test_a_feminine_word_does_not_find_a_man():
    memory = Memory()
    await memory.say(linked("Kollege", "hat_kollege", "Jan"), "mag", "Tee")
    await memory.say(linked("Kollegin", "hat_kollege", "Ute"), "mag", "Tee")

    assert memory.found(linked("Kollegin", "hat_kollege")) == ["Ute"]
    assert memory.found(linked("Kollege", "hat_kollege", genus="m")) == ["Jan"]


async def test_a_namesake_without_a_link_is_taken():
    memory = Memory()
    await memory.say("Mira", "wohnt_in", "Ulm")
    await memory.say(sister("Mira"), "mag", "Tee")

    assert memory.id("Mira") == memory.id(sister())


async def test_a_girlfriend_becomes_a_wife_and_stays_one_person():
    memory = Memory()
    await memory.say(linked("Freundin", "hat_partner", "Eva"), "mag", "Tee")
    await memory.say(linked("Frau", "verheiratet_mit", "Eva"), "mag", "Jazz")

    assert memory.found("Eva") == ["Eva"]


async def test_a_name_that_fits_two_writes_nothing():
    memory = Memory()
    await memory.say(sister("Mira"), "wohnt_in", "Ulm")
    await memory.say(ICH, "hat_verwandte", "Mira", rolle="Tante")
    before = memory.facts()

    result = await memory.say("Mira", "arbeitet_bei", "Zeiss")

    assert result.ausgang == "mehrdeutig"
    assert [(m.links[0].wort, m.wohnort) for m in result.matches] == [
        ("Schwester", "Ulm"),
        ("Tante", None),
    ]
    assert (memory.facts(), memory.found("Zeiss")) == (before, [])


async def test_someone_else_is_new_once_for_the_whole_order():
    memory, other = Memory(), Mention(name="Mira", andere=True)
    await memory.say("Mira", "wohnt_in", "Ulm")
    await memory.run(
        order(candidate(triple(other, "wohnt_in", "Hof"), triple(other, "mag", "Tee")))
    )

    assert [match.wohnort for match in memory.matches("Mira")] == ["Ulm", "Hof"]


async def test_a_link_stated_outright_is_news_even_if_a_mention_implied_it():
    memory = Memory()
    both = candidate(
        triple(sister("Mira"), "mag", "Tee"), triple(ICH, "hat_schwester", sister("Mira"))
    )

    assert [r.ausgang for r in (await memory.run(order(both))).results] == ["angelegt", "angelegt"]
    assert len(memory.facts()) == 2


async def test_a_bound_mention_does_not_add_a_link_that_it_was_only_found_by():
    memory = Memory()
    await memory.say(linked("Freundin", "hat_partner", "Eva"), "mag", "Tee")
    await memory.say(linked("Freundin", "hat_freund", entity_id=memory.id("Eva")), "mag", "Jazz")

    assert memory.history(ICH, "hat_freund") == []


async def test_an_old_way_of_referring_to_someone_does_not_revive_the_link():
    memory = Memory()
    await memory.say(ICH, "verheiratet_mit", "Jan")
    await memory.say(ICH, "verheiratet_mit", "Jan", modus="ende")
    await memory.say(linked("Mann", "verheiratet_mit", "Jan"), "wohnt_in", "Ulm")

    assert memory.facts() == {"Jan wohnt_in Ulm"}
