"""An item as a request to forget sees it, and what is left of it afterwards."""

import re
from collections.abc import Collection, Sequence

from novaberg_auftraege.domain.steps import changed, next_version
from novaberg_contracts.auftraege import Item
from novaberg_contracts.forgetting import Kept, Removal
from novaberg_german.forgetting.pieces import pieces_of
from novaberg_german.forgetting.things import as_kept

History = Sequence[tuple[int, Item]]
"""The versions with their turns, oldest first."""

_UNNAMED = "Notiz"
_NEXT_FIELD = re.compile(r"(?<=,) +(?=[^,:]{1,40}(?::| ist | lautet ))")


def lines_of(item: Item) -> tuple[str, ...]:
    if item.agent != "notizen":
        return (item.text,)
    parts = (part for piece in pieces_of(item.text) for part in _NEXT_FIELD.split(piece.text))
    return (item.name, *parts, *item.elemente)


def kept(history: History) -> Kept:
    item = history[-1][1]
    versions = [(turn, lines_of(version)) for turn, version in history]
    art = "notiz" if item.agent == "notizen" else "regel"
    thing = as_kept(item.id, item.version, lines_of(item), versions)
    is_active, is_list = item.zustand == "aktiv", bool(item.elemente) and not item.text
    return thing.model_copy(update={"art": art, "is_active": is_active, "is_list": is_list})


def without(history: History, removal: Removal, turns: Collection[int]) -> Item:
    item = history[-1][1]
    before = [version for turn, version in history if turn not in turns]
    if removal.umfang == "aenderung" and before:
        return next_version(changed(before[-1], version=item.version))
    if removal.umfang != "zeilen":
        return Item(id=item.id, agent=item.agent, version=item.version + 1, zustand="vergessen")
    meant = next((each for _, each in history if each.version == removal.version), item)
    gone = [line for place, line in enumerate(lines_of(meant)) if place in removal.zeilen and place]
    text = item.text
    for line in gone:
        text = re.sub(rf"(?<!\S){re.escape(line)}(?:\s+|$)", "", text, count=1)
    elemente = tuple(element for element in item.elemente if element not in gone)
    name = _UNNAMED if 0 in removal.zeilen else item.name
    return next_version(
        item, name=name, text=text.strip().rstrip(",;"), elemente=elemente, themen=()
    )
