"""From what was meant to all that carries it: facts, names, entries, notes and properties."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from novaberg_contracts.forgetting import (
    Clue,
    Kept,
    KeptEntity,
    KeptFact,
    KeptFacts,
    Meant,
    Part,
    Removal,
)
from novaberg_contracts.imports import is_imported
from novaberg_german.forgetting.cards import without_postcodes
from novaberg_german.forgetting.clues import (
    clue_of,
    codes_in,
    holds,
    holds_any,
    is_drawn_from,
    name_clue,
    nicknames_in,
    telling_words,
)
from novaberg_german.forgetting.pieces import blanked
from novaberg_sachlage.domain.forgetting.candidates import fact_clues, lines_holding, value_clues
from novaberg_sachlage.domain.forgetting.messages import Message, united
from novaberg_sachlage.domain.situation import StoredProperty


@dataclass(frozen=True)
class Going:
    """The words that go."""

    meant: Meant
    messages: Mapping[int, Message]

    @cached_property
    def answers(self) -> dict[int, Part]:
        """A "Ja." belongs to the message before it, whose order it lets run."""
        return {
            answer.turn: part
            for part in self.meant.parts
            if (asked := self.messages.get(part.turn))
            and (answer := self.messages.get(part.turn + 1))
            and answer.is_empty
            and answer.follows(asked)
        }

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        answers = (Part(turn=turn) for turn, part in self.answers.items() if not part.spans)
        return united((*self.meant.parts, *answers))

    @cached_property
    def whole(self) -> set[int]:
        return {part.turn for part in self.parts if not part.spans}

    @cached_property
    def said(self) -> dict[int, str]:
        parts = {part.turn: part for part in self.meant.parts} | self.answers
        read = {turn: part for turn, part in parts.items() if part.turn in self.messages}
        return {turn: self.messages[part.turn].words(part) for turn, part in read.items()}

    @cached_property
    def codes(self) -> tuple[Clue, ...]:
        """A phone number that stands beside a forgotten name is no secret elsewhere."""
        is_narrow = self.meant.spares_orders or self.meant.people
        cards = {turn for turn, message in self.messages.items() if message.is_card}
        told = codes_in(" ".join(said for turn, said in self.said.items() if turn not in cards))
        listed = codes_in(" ".join(said for turn, said in self.said.items() if turn in cards))
        return () if is_narrow else (*told, *without_postcodes(listed))

    @property
    def turns(self) -> tuple[int, ...]:
        return tuple(sorted({*self.said, *(part.turn for part in self.parts)}))

    def left_of(self, turn: int) -> str:
        part = next((part for part in self.parts if part.turn == turn and part.spans), None)
        message = self.messages.get(turn)
        return blanked(message.text, part.spans) if part and message else ""


def named_facts(going: Going, known: KeptFacts) -> list[KeptFact]:
    ids = {*going.meant.facts, *going.meant.people}
    return [
        fact
        for fact in known.facts
        if not ids.isdisjoint((fact.id, *fact.ends)) or holds_any(fact.wert, going.codes)
    ]


def stated_in(fact: KeptFact, going: Going, known: KeptFacts) -> list[bool]:
    """For each turn that stated the fact, whether those words go."""
    values = value_clues(fact, known)

    def goes(turn: int) -> bool:
        if turn in going.whole:
            return True
        said = going.said.get(turn, "")
        is_said = holds_any(said, values) or bool(fact.beleg and fact.beleg in said)
        return is_said and not holds_any(going.left_of(turn), values)

    return [not going.meant.only_facts and goes(turn) for turn in fact.turns]


def names_given(going: Going, known: KeptFacts) -> list[KeptEntity]:
    """Those whose name stands in the words that go. It stays if other words give it too."""
    said = " ".join(going.said.values())
    return [
        entity
        for entity in known.entities
        if entity.name and not going.meant.only_facts
        if entity.turn in going.whole or holds(said, name_clue(entity.name))
    ]


def name_clues(entity: KeptEntity) -> list[Clue]:
    return [name_clue(name) for name in entity.names]


def is_spared(thing: Kept, going: Going) -> bool:
    """Whether the words that go had it written, and it stays all the same."""
    written = zip(thing.lines, thing.origins, strict=True)
    is_theirs = any(is_drawn_from(line, going.said.get(turn, "")) for line, turn in written)
    return going.meant.spares_orders and thing.art != "ereignis" and is_theirs


def removal_of(thing: Kept, going: Going) -> Removal | None:
    meant, whole = going.meant, going.whole
    of = {"id": thing.id, "version": thing.version}
    is_named = thing.id in meant.things
    clues = (*going.codes, *(meant.clues if is_named else ()))
    places = lines_holding(thing, clues)
    is_theirs = not set(thing.people).isdisjoint(meant.people)
    is_outdated = holds_any("\n".join((thing.lines[0], *thing.earlier)), clues)
    if is_theirs or (is_named and not meant.clues) or (is_named and 0 in places):
        return Removal.model_validate({**of, "umfang": "ganz"})
    if meant.spares_orders and thing.art != "ereignis":
        return None
    if thing.is_list and is_named and 0 < len(places) < len(thing.lines) - 1:
        # The message that listed several things goes, but the others stay on the list.
        return Removal.model_validate({**of, "umfang": "zeilen", "zeilen": sorted(places)})
    places |= {
        place
        for place, (line, turn) in enumerate(zip(thing.lines, thing.origins, strict=True))
        if turn in whole or _stems_from(line, turn, going)
    }
    is_dated = thing.art in ("termin", "ereignis")
    is_changed = thing.turns[-1] in whole and whole.isdisjoint(thing.turns[:-1])
    if is_changed and thing.turns[0] not in whole and not is_outdated:
        # What a forgotten message took off the shelf stays off.
        is_undone = is_dated or thing.is_active
        return Removal.model_validate({**of, "umfang": "aenderung"}) if is_undone else None
    if 0 in places and (is_dated or len(places) == len(thing.lines)):
        return Removal.model_validate({**of, "umfang": "ganz"})
    gone = " ".join(thing.lines[place] for place in places if place)
    if not (is_drawn_from(thing.lines[0], gone) or holds_any(thing.lines[0], clues)):
        # A list keeps its name, although the message that began it goes.
        places.discard(0)
    has_past = is_outdated or (thing.earlier and not set(going.turns).isdisjoint(thing.turns))
    if not (places or has_past):
        return None
    return Removal.model_validate({**of, "umfang": "zeilen", "zeilen": sorted(places)})


def _stems_from(line: str, turn: int, going: Going) -> bool:
    """Every line of a contact's card has the name, which is most of a birthday's title."""
    said = going.said.get(turn, "")
    return holds(said, clue_of(line)) if is_imported(turn) else is_drawn_from(line, said)


def echo_clues(
    going: Going,
    facts: Iterable[KeptFact],
    known: KeptFacts,
    things: Iterable[tuple[Kept, Removal]],
) -> tuple[Clue, ...]:
    """By these, a reply is known that says it in her words."""
    clues = [*going.codes, *(going.meant.clues if going.meant.people else ())]
    clues += [clue for fact in facts for clue in fact_clues(fact, known)]
    for thing, removal in things:
        lines = [
            line
            for place, line in enumerate(thing.lines)
            if removal.umfang == "ganz"
            or place in removal.zeilen
            or (removal.umfang == "aenderung" and thing.origins[place] in going.whole)
        ]
        said = " ".join(going.said.values())
        lines += [
            line
            for line in thing.earlier
            if removal.umfang == "ganz"
            or is_drawn_from(line, said)
            or holds_any(line, going.meant.clues)
        ]
        clues += [clue_of(line) for line in lines if telling_words(line)]
        clues += [clue for line in lines if thing.art == "regel" for clue in nicknames_in(line)]
    return tuple(dict.fromkeys(clue for clue in clues if clue.words))


def properties_among(
    stored: Iterable[StoredProperty], going: Going, facts: Sequence[KeptFact]
) -> tuple[UUID, ...]:
    ids, people = {fact.id for fact in facts}, set(map(str, going.meant.people))
    return tuple(
        each.id
        for each in stored
        if each.turn in going.whole
        or each.fact_id in ids
        or each.traeger in people
        or holds_any(each.wert, going.codes)
        or is_drawn_from(each.wert, going.said.get(each.turn, ""))
    )
