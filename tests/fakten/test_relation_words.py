"""A relation's one file must hold all that the services need of it."""

import pytest

from novaberg_contracts.relations import RELATIONS
from novaberg_contracts.triples import Mention
from novaberg_german.meaning.stating.fillers import FILLERS
from novaberg_responder.domain.german.clauses import asking, clause


@pytest.mark.parametrize("name", RELATIONS)
def test_a_relation_has_its_noun_its_label_and_its_wording(name):
    relation, ida = RELATIONS[name], Mention(name="Ida")

    assert bool(relation.noun) == bool(relation.objekt)
    assert len(relation.label) >= 1 + bool(relation.objekt)
    assert "Ulm" in clause([ida], name, ["Ulm"]).main
    assert "Ulm" in clause([ida], name, ["Ulm"], past=True).main
    assert "Ida" in asking(relation.wording["frage"], ida)


@pytest.mark.parametrize("name", RELATIONS)
def test_a_relation_names_only_fillers_and_relations_that_exist(name):
    relation = RELATIONS[name]
    fillers = {frame["filler"] for frame in (*relation.frame, *relation.noun_frame)}

    assert fillers <= {*FILLERS, "nothing", "person", "diet", "collection"}
    assert {*relation.ersatz, relation.gegenteil or name} <= RELATIONS.keys()
