"""Words a profile from the labels and topics of its material."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from statistics import pstdev

from novaberg_contracts.emotions import group_of
from novaberg_contracts.gedaechtnis import Material

WORDING = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))
TOPICS = 5
VOLATILE_FROM = 0.6


def describe(material: Material) -> str:
    """The profile's sentences, without those that the material gives nothing for."""
    labels = [episode.labels for episode in material.episodes]
    signs = [{"positiv": 1, "negativ": -1}.get(group_of(each.emotion), 0) for each in labels]
    slots = {
        "themen": ", ".join(_commonest((t for e in material.episodes for t in e.themen), TOPICS)),
        "stimmung": _word("emotion", (each.emotion for each in labels)),
        "stil": _word("sprach_stil", (each.sprach_stil for each in labels)),
        "absicht": _word("intention", (name for each in labels for name in each.intentionen)),
        "dynamik": _word("beziehungs_dynamik", (each.beziehungs_dynamik for each in labels)),
        "schwankung": WORDING["schwankung"][pstdev(signs) >= VOLATILE_FROM]
        if len(signs) > 2
        else "",
    }
    name = material.name or WORDING["ohne_namen"]
    sentences = WORDING["profil"][material.profil]
    return " ".join(
        text.format(name=name, wert=slots[slot]) for slot, text in sentences.items() if slots[slot]
    )


def _commonest(values: Iterable[str], count: int) -> list[str]:
    return [value for value, _ in Counter(values).most_common(count)]


def _word(table: str, values: Iterable[str]) -> str:
    words: dict[str, str] = WORDING[table]
    return "".join(_commonest((words[value] for value in values if value in words), 1))
