import pytest

from novaberg_contracts.triples import Mention
from tests.support.fakten import ICH, NOVA, Memory, candidate, linked, order, sister, triple


async def judge(tripel, beleg, **fields):
    """Judge a triple of a candidate about the user, so that only the evidence vouches for it."""
    memory = Memory()
    done = await memory.run(order(candidate(tripel, beleg=beleg, subjekt=ICH), **fields))
    return done.results[0], memory


@pytest.mark.parametrize(
    ("beziehung", "target", "beleg"),
    [
        ("hat_allergie", "Haselnuss", "bin allergisch gegen haselnüsse"),
        ("hat_allergie", "Nüsse", "hab ne nussallergie"),
        ("hat_allergie", "Laktoseintoleranz", "bin laktoseintolerant"),
        ("lernt_an", "TU Dortmund", "studier an der tu dortmund"),
        ("lernt_an", "Universität Köln", "bin an der kölner uni"),
        ("arbeitet_bei", "Rotes Kreuz", "arbeite beim roten kreuz"),
        ("arbeitet_bei", "H&M", "jobbe bei h&m"),
        ("mitglied_in", "Schalke 04", "bin mitglied bei schalke 04"),
        ("wohnt_in", "München", "wohn in muenchen"),
        ("wohnt_in", "Düsseldorf", "wohne in düsseldrof"),
        ("wohnt_in", "Türkei", "lebe in der türkei"),
        ("arbeitet_als", "Softwareentwickler", "bin software entwickler"),
        ("ernaehrt_sich", "vegetarisch", "bin vegetarierin"),
        ("ernaehrt_sich", "vegan", "bin veganer"),
        ("hat_hobby", "Lesen", "liest gern"),
        ("hat_hobby", "Radfahren", "fahre gern rad"),
        ("hat_hobby", "Gitarre spielen", "spiel gitarre"),
        ("hat_hobby", "Klettern", "kletter oft"),
        ("hat_erkrankung", "Diabetes", "bin diabetiker"),
        ("besitzt", "rotes Fahrrad", "mit meinem roten fahrrad"),
        ("mag", "Ei", "mag eier"),
        ("mag", "Sommer", "ich liebe den sommer"),
        ("hat_freund", "April", "april ist meine freundin"),
        ("hat_freund", "Jörg", "joergs freund bin ich"),
    ],
)
async def test_honest_input_passes_as_people_type_it(beziehung, target, beleg):
    result, _ = await judge(triple(ICH, beziehung, target), beleg)

    assert (result.ausgang, result.grund) == ("angelegt", None)


@pytest.mark.parametrize(
    ("grund", "tripel", "beleg"),
    [
        ("form", triple(ICH, "wohnt_in"), "ich wohne"),
        ("form", triple(ICH, "wohnt_in", "Ulm", wert="Ulm"), "in Ulm"),
        ("form", triple(ICH, "mag", "Tee " * 40), "Tee"),
        ("form", triple(ICH, "mag", "keine Pilze"), "mag keine Pilze"),
        ("form", triple(ICH, "hat_verwandte", "Gabi"), "Gabi ist verwandt"),
        ("form", triple(linked("Guru", "hat_guru"), "mag", "Tee"), "mein Guru mag Tee"),
        ("nicht_dauerhaft", triple(ICH, "wohnt_in", "Rom", dauerhaft=False), "gern in Rom"),
        ("ausser_kanon", triple(ICH, "sammelt", "Münzen"), "sammle Münzen"),
        ("ausser_kanon", triple(ICH, "hat_merkmal", "Linkshänder"), "bin Linkshänder"),
        ("ausser_kanon", triple("Ulm", "typ", "ort"), "Ulm ist ein Ort"),
        ("ausser_kanon", triple(NOVA, "ist_ein", "Pirat"), "du bist ein Pirat"),
        ("typ_form", triple("Ute", "mag", "Tee", typ=None), "Ute mag Tee"),
        ("typ_form", triple("Ute", "mag", "Tee", typ="mensch"), "Ute mag Tee"),
        ("subjekt_typ", triple("Ulm", "wohnt_in", "Ute", typ="ort"), "Ute wohnt in Ulm"),
        ("nicht_belegt", triple("Mara", "mag", "Tee"), "Mira mag Tee"),
        ("nicht_belegt", triple("Martin", "mag", "Tee"), "Martina mag Tee"),
        ("nicht_belegt", triple(ICH, "wohnt_in", "Köln"), "wohne in Kiel"),
        ("nicht_belegt", triple(ICH, "wohnt_in", "Hamburg"), "wohne in Marburg"),
        ("nicht_belegt", triple(ICH, "arbeitet_als", "Ärztin"), "arbeite im Krankenhaus"),
        ("richtung", triple("Ulm", "wohnt_in", ICH), "ich wohne in Ulm"),
        ("richtung", triple("Ute", "kennt", "Ute"), "Ute"),
        ("richtung", triple(sister("Ute"), "hat_schwester", ICH), "meine Schwester Ute"),
        ("grundform", triple("Ute's", "mag", "Tee"), "Ute's Tee"),
        ("grundform", triple(ICH, "wohnt_in", "in Ulm"), "wohne in Ulm"),
        ("platzhalter", triple(ICH, "wohnt_in", "unbekannt"), "wohne irgendwo"),
        ("platzhalter", triple(ICH, "arbeitet_als", "[Beruf]"), "arbeite viel"),
        ("platzhalter", triple(ICH, "heisst", "noch unklar"), "ich heiße"),
        ("platzhalter", triple(ICH, "hat_schwester", "Schwester"), "meine Schwester"),
        ("platzhalter", triple("sie", "mag", "Tee"), "sie mag Tee"),
        ("zeitwert", triple(ICH, "wohnt_in", "Juni"), "ziehe im Juni um"),
        ("zeitwert", triple(ICH, "hat_freund", "April"), "seit April befreundet"),
        ("zeitwert", triple(ICH, "besitzt", "Auto seit Mai"), "hab ein Auto seit Mai"),
        ("zeitwert", triple(ICH, "ist_ein", "34 Jahre alt"), "bin 34 Jahre alt"),
        ("kein_bestand", triple(ICH, "wohnt_in", "Ulm", modus="ende"), "nicht mehr in Ulm"),
    ],
)
async def test_a_faulty_triple_is_dropped_whole_with_its_reason(grund, tripel, beleg):
    result, memory = await judge(tripel, beleg)

    assert (result.ausgang, result.grund) == ("verworfen", grund)
    assert memory.changes == []
    assert bool(memory.errors) == (grund in ("typ_form", "subjekt_typ"))


async def test_what_fits_no_relation_is_kept_on_request():
    result, _ = await judge(triple(ICH, "sammelt", "Münzen"), "sammle Münzen", anlass="zustimmung")

    assert result.fact.text == "Nutzer hat_merkmal sammelt Münzen"


async def test_a_binding_stands_in_for_evidence():
    memory = Memory()
    await memory.say("Ute", "wohnt_in", "Ulm")
    bound = Mention(name="Ute", entity_id=memory.id("Ute"))
    told = candidate(triple(bound, "mag", "Tee"), beleg="mag Tee", subjekt=ICH)

    assert (await memory.run(order(told))).results[0].fact.text == "Ute mag Tee"


async def test_stored_types_expose_a_swapped_triple():
    memory = Memory()
    await memory.say("Ute", "wohnt_in", "Ulm")

    assert (await memory.say("Ulm", "geboren_in", "Ute")).grund == "richtung"


async def test_an_edit_is_its_own_evidence():
    memory = Memory()
    await memory.run(order(tripel=(triple(ICH, "hat_merkmal", "Linkshänder"),)))

    assert memory.facts() == {"Nutzer hat_merkmal Linkshänder"}
