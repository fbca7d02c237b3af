"""What a request may mean. A message and all that it wrote are one thing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from novaberg_contracts.forgetting import (
    Clue,
    Kept,
    KeptEntity,
    KeptFact,
    KeptFacts,
    Meant,
    Part,
    Sighting,
)
from novaberg_german.forgetting.clues import (
    clue_of,
    codes_in,
    holds,
    holds_any,
    is_drawn_from,
    name_clue,
    role_clue,
    telling_words,
)
from novaberg_german.forgetting.pieces import Nearness, holding
from novaberg_german.people import is_role
from novaberg_sachlage.domain.forgetting.messages import Message, united


@dataclass(frozen=True)
class Verdict:
    sure: Sequence[Meant] = ()
    """It goes at once."""
    doubtful: Sequence[Meant] = ()
    """She asks about it."""
    mentions: Sequence[Part] = ()
    spared: int = 0
    """How many other things with the same words were not meant."""

    def __add__(self, other: "Verdict") -> "Verdict":
        return Verdict(
            (*self.sure, *other.sure),
            (*self.doubtful, *other.doubtful),
            (*self.mentions, *other.mentions),
            self.spared + other.spared,
        )

    def in_doubt(self) -> "Verdict":
        return Verdict((), (*self.sure, *self.doubtful), self.mentions, self.spared)


@dataclass(frozen=True)
class Haul:
    """All that holds some clues."""

    clues: tuple[Clue, ...]
    sightings: Sequence[Sighting] = ()
    messages: Mapping[int, Message] = field(default_factory=dict)
    """The newest of the sighted ones."""
    facts: Sequence[KeptFact] = ()
    things: Sequence[Kept] = ()


def together(all_meant: Sequence[Meant]) -> Meant:
    return Meant(
        parts=united(part for meant in all_meant for part in meant.parts),
        facts=tuple(dict.fromkeys(each for meant in all_meant for each in meant.facts)),
        people=tuple(dict.fromkeys(each for meant in all_meant for each in meant.people)),
        things=tuple(dict.fromkeys(each for meant in all_meant for each in meant.things)),
        clues=tuple(dict.fromkeys(each for meant in all_meant for each in meant.clues)),
        only_facts=all(meant.only_facts for meant in all_meant),
        spares_orders=all(meant.spares_orders for meant in all_meant),
    )


def matters_in(haul: Haul, near: Nearness | None) -> tuple[list[Meant], list[Part]]:
    """The separate things that hold the clues, oldest first, and the mere mentions of them."""
    found: list[tuple[set[object], Meant]] = []
    mentions = []
    for sighting in haul.sightings:
        part = sighting.part
        keys: set[object] = {part.turn}
        if message := haul.messages.get(part.turn):
            hits = holding(message.pieces, haul.clues)
            if not hits:
                continue
            if not any(message.pieces[place].tells for place in hits):
                mentions.append(message.part(hits, None))
                continue
            part = message.part(hits, near)
            said = message.words(part)
            keys |= {*codes_in(said), frozenset(telling_words(said))}
        answer = haul.messages.get(part.turn + 1)
        keys |= {answer.turn} if answer and answer.is_empty else set()
        found.append((keys, Meant(parts=(part,), clues=haul.clues)))
    for fact in haul.facts:
        if holds_any(f"{fact.subjekt} {fact.wert}", haul.clues) and _is_about_it(fact, haul.clues):
            found.append(({*fact.turns}, Meant(facts=(fact.id,), clues=haul.clues)))
    for thing in haul.things:
        if places := lines_holding(thing, haul.clues):
            turns = {thing.origins[place] for place in places}
            found.append(({*turns}, Meant(things=(thing.id,), clues=haul.clues)))
        elif holds_any("\n".join((thing.lines[0], *thing.earlier)), haul.clues):
            found.append(({*thing.turns}, Meant(things=(thing.id,), clues=haul.clues)))
    return _grouped(found), mentions


def lines_holding(thing: Kept, clues: Iterable[Clue]) -> set[int]:
    """A title lends its words to each line: "WLAN" and "Passwort: …"."""
    title, places = thing.lines[0], set()
    for clue in clues:
        if holds(title, clue):
            places.add(0)
        else:
            places |= {n for n, line in enumerate(thing.lines) if holds(f"{title} {line}", clue)}
    return places


def takes_more(meant: Meant, things: Iterable[Kept]) -> bool:
    """Whether a note would go whole, although other messages have added to it."""
    named = (thing for thing in things if thing.id in meant.things)
    return any(len(set(t.origins)) > 1 and 0 in lines_holding(t, meant.clues) for t in named)


def people_named(clue: Clue, entities: Iterable[KeptEntity]) -> list[KeptEntity]:
    exact = as_name(clue)
    return [e for e in entities if e.is_person and not e.is_self and holds(e.label, exact)]


def is_someone(clue: Clue, messages: Iterable[Message]) -> bool:
    """The facts may never have heard of someone whom the messages name."""
    keys = {word if is_role(word) else word.removesuffix("s") for word in clue.words}
    return any(keys <= piece.people for message in messages for piece in message.pieces)


def as_name(clue: Clue) -> Clue:
    return Clue(words=clue.words, is_name=True)


def clues_of_entity(entity: KeptEntity) -> tuple[Clue, ...]:
    """A name that someone else has too counts only with the role."""
    clues = [*map(name_clue, entity.names), *([role_clue(entity.role)] if entity.role else [])]
    if entity.name and entity.name not in entity.names and entity.label != entity.name:
        clues.append(as_name(clue_of(entity.label)))
    return tuple(dict.fromkeys(clues))


def of_entity(entity: KeptEntity, haul: Haul, facts: Sequence[KeptFact]) -> Meant:
    """`facts` have the entity at either end."""
    matters, mentions = matters_in(haul, None)
    named = [name_clue(entity.name)] if entity.name else [clue_of(entity.label)]
    turns = {entity.turn, *(turn for fact in facts for turn in fact.turns)}
    stated = [
        message.part(hits, None)
        for message in haul.messages.values()
        if message.turn in turns and (hits := holding(message.pieces, named))
    ]
    stated += [part for fact in facts for part in parts_stating(fact, (), haul.messages)]
    own = Meant(
        parts=(*mentions, *stated),
        facts=tuple(fact.id for fact in facts),
        people=(entity.id,),
        clues=haul.clues,
    )
    return together([own, *matters]).model_copy(update={"only_facts": True})


def value_clues(fact: KeptFact, known: KeptFacts) -> tuple[Clue, ...]:
    objekt = next((e for e in known.entities if e.id in fact.ends[1:]), None)
    if objekt and objekt.name:
        return tuple(map(name_clue, dict.fromkeys((objekt.name, *objekt.names))))
    return (clue_of(fact.wert),)


def fact_clues(fact: KeptFact, known: KeptFacts) -> tuple[Clue, ...]:
    """Mira's town is a secret only together with Mira."""
    values = value_clues(fact, known)
    subjekt = next((e for e in known.entities if e.id in fact.ends[:1]), None)
    if subjekt is None or subjekt.is_self or fact.is_name:
        return values
    whose = clues_of_entity(subjekt) or (clue_of(fact.subjekt),)
    return tuple(Clue(words=(*who.words, *value.words)) for who in whose for value in values)


def parts_stating(
    fact: KeptFact, values: Sequence[Clue], messages: Mapping[int, Message]
) -> Iterator[Part]:
    for message in filter(None, map(messages.get, fact.turns)):
        hits = holding(message.pieces, values)
        if message.turn == fact.turns[0]:
            evidence = {
                place
                for place, piece in enumerate(message.pieces)
                if fact.beleg
                and (fact.beleg in piece.text or is_drawn_from(piece.text, fact.beleg))
            }
            hits = (hits & evidence) or hits or evidence
        if hits:
            yield message.part(hits, None)


def parts_writing(thing: Kept, messages: Mapping[int, Message]) -> Iterator[Part]:
    """The sentences that had its lines written. A "Ja." stands for the message before it."""
    for turn in dict.fromkeys(thing.turns):
        message = messages.get(turn)
        message = messages.get(turn - 1) if message and message.is_empty else message
        hits = {
            place
            for place, piece in enumerate(message.pieces if message else ())
            if any(is_drawn_from(line, piece.text) for line in (*thing.lines, *thing.earlier))
        }
        if message and hits:
            yield message.part(hits, None)


def _is_about_it(fact: KeptFact, clues: Sequence[Clue]) -> bool:
    """Naming someone in passing does not name every fact about them."""
    return holds_any(fact.wert, clues) or not holds_any(fact.subjekt, clues)


def _grouped(found: Sequence[tuple[set[object], Meant]]) -> list[Meant]:
    groups: list[tuple[set[object], list[Meant]]] = []
    for keys, meant in found:
        joined = [group for group in groups if not keys.isdisjoint(group[0])]
        groups = [group for group in groups if keys.isdisjoint(group[0])]
        members = [member for _, others in joined for member in others]
        groups.append((keys.union(*(other for other, _ in joined)), [*members, meant]))
    matters = (together(members) for _, members in groups)
    return sorted(matters, key=lambda meant: max((p.turn for p in meant.parts), default=0))
