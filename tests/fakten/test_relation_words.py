"""A new relation needs its words in each place that names one."""

import re
from importlib.resources import files

from novaberg_contracts.relations import RELATIONS
from novaberg_fakten.domain.roles import NOUNS


def test_the_object_of_every_relation_has_a_noun():
    assert {name for name, relation in RELATIONS.items() if relation.objekt} == NOUNS.keys()


def test_the_web_app_has_a_label_for_every_relation():
    words = (files("novaberg_gateway") / "web/js/words.js").read_text("utf-8")
    table = words.partition("export const RELATIONS = {")[2].partition("};")[0]

    assert set(re.findall(r"(\w+): \[", table)) == RELATIONS.keys() - {"typ"}
