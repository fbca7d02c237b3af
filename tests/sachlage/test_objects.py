from datetime import timedelta

from novaberg_contracts.derivation import DerivedObject, StatedProperty
from novaberg_contracts.fakten import Binding, FactsLearntInPassing, Merge, TripleResult
from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.expiry import expire
from novaberg_sachlage.domain.reference.binding import Resolution, follow_introductions, narrow
from novaberg_sachlage.domain.reference.objects import take_in
from novaberg_sachlage.domain.writing.reports import take_facts
from tests.support.mesh import MARCH
from tests.support.situations import MIRA, TUNING, acute, fact, my, person, statement, turn_of

SISTER, AUNT = person("Mira", "Schwester", "hat_schwester"), person("Mira", "Tante")
MY_SISTER, MY_AUNT = my("Schwester", "hat_schwester"), my("Tante", "kennt")
KNOWN = Resolution({MIRA: (SISTER, AUNT), MY_SISTER: (SISTER,), MY_AUNT: (AUNT,)})


def after(lage, *objekte, resolution=KNOWN):
    return take_in(narrow(turn_of(lage, objekte=objekte), resolution), resolution).lage


def test_a_name_that_fits_two_is_not_bound():
    assert after(None, acute(MIRA)).objekte[0].entity is None


def test_the_only_namesake_in_play_is_meant():
    lage = after(after(None, acute(MY_AUNT)), acute(MIRA))

    assert [o.entity for o in lage.objekte] == [AUNT.entity]


def test_with_both_namesakes_in_play_neither_is_guessed():
    lage = after(after(None, acute(MY_AUNT), acute(MY_SISTER)), acute(MIRA))

    assert [o.entity for o in lage.objekte if o.akut] == [None]


def test_a_name_means_the_one_whom_the_message_has_introduced_by_then():
    aunt = my("Tante", "kennt", "Mira")
    turn = turn_of(kandidaten=(statement(MIRA), statement(aunt), statement(MIRA, wert="Pilotin")))

    kandidaten = follow_introductions(turn).derivation.kandidaten

    assert [c.tripel[0].subjekt for c in kandidaten] == [MIRA, aunt, aunt]


def test_a_failed_lookup_leaves_the_binding_as_it_was():
    lage = after(
        after(None, acute(MY_SISTER)), acute(MY_SISTER), resolution=Resolution(failed=True)
    )

    assert [(o.entity, o.akut) for o in lage.objekte] == [(SISTER.entity, True)]


def test_an_entity_that_the_fact_order_created_binds_its_object():
    jo, created = Mention(name="Jo"), person("Jo").entity
    learnt = FactsLearntInPassing(
        ausgang="klassifiziert", bindungen=(Binding(mention=jo, entity=created),)
    )

    (objekt,) = take_facts(after(None, acute(jo)), learnt, ()).objekte

    assert (objekt.entity, objekt.weg) == (created, "auftrag")


def test_an_object_loses_a_link_that_has_ended():
    wife = my("Frau", "verheiratet_mit", "Mira")
    lage = after(None, acute(wife), resolution=Resolution({wife: (SISTER,)}))
    ended = TripleResult(
        kandidat=None,
        tripel=statement(wife).tripel[0],
        ausgang="abgeloest",
        geschlossen=(fact(SISTER, "verheiratet_mit", None, "vorbei"),),
    )

    (objekt,) = take_facts(
        lage, FactsLearntInPassing(ausgang="klassifiziert", ergebnisse=(ended,)), ()
    ).objekte

    assert (objekt.mention.link, objekt.entity) == (None, SISTER.entity)


def test_a_merge_leaves_one_object_and_is_passed_on():
    merge = Merge(survivor=SISTER.entity.id, retired=AUNT.entity.id)
    lage = after(None, acute(MY_AUNT), acute(MY_SISTER))

    lage = take_facts(lage, FactsLearntInPassing(ausgang="leer", merge=merge), ())

    assert [o.entity.id for o in lage.objekte] == [merge.survivor]
    assert lage.notices.merges == (merge,)


def test_a_new_value_replaces_the_old_one_and_a_missing_one_does_not():
    lage = after(None, acute(MY_SISTER, StatedProperty(name="Alter", wert="30")))
    lage = after(lage, acute(MY_SISTER, StatedProperty(name="alter", wert="31")))
    lage = after(lage, acute(MY_SISTER, StatedProperty(name="Alter")))

    assert [p.wert for p in lage.objekte[0].eigenschaften] == ["31"]


def test_only_an_acute_object_has_open_properties_and_three_at_most():
    missing = tuple(StatedProperty(name=name) for name in "abcd")
    passing = DerivedObject(mention=MY_AUNT, eigenschaften=missing)

    lage = after(None, acute(MY_SISTER, *missing), passing)

    assert [len(o.eigenschaften) for o in lage.objekte] == [3, 0]


def test_the_thirteenth_object_displaces_the_one_that_was_acute_longest_ago():
    lage = after(None, acute(Mention(name="Erster")))
    lage = after(lage, *(acute(Mention(name=f"Gast {n}")) for n in range(12)))

    assert len(lage.objekte) == 12
    assert "Erster" not in {o.mention.name for o in lage.objekte}


def test_an_object_leaves_after_ten_messages_without_it():
    lage = after(None, acute(MY_SISTER))
    for _ in range(10):
        lage = after(lage)
        assert lage.objekte

    assert after(lage).objekte == ()


def test_four_silent_hours_clear_the_sachlage_but_not_who_is_distinct():
    distinct = ((SISTER.entity.id, AUNT.entity.id),)
    lage = after(None, acute(MY_SISTER)).model_copy(update={"verschieden": distinct})

    assert expire(lage, MARCH + timedelta(hours=3, minutes=59), TUNING).objekte
    cleared = expire(lage, MARCH + timedelta(hours=4), TUNING)
    assert (cleared.objekte, cleared.verschieden) == ((), distinct)
