"""Plans the import of contacts. Of one that was imported before, only the new lines are taken."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from uuid import UUID, uuid5

from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS
from novaberg_contracts.imports import Contact, ImportedText, Relative
from novaberg_contracts.timeline import Entry, Person
from novaberg_gateway.imports.card_text import Line, entry_of, lines_of
from novaberg_gateway.imports.plan import Ground, Item, Plan
from novaberg_gateway.imports.report import ImportReport, Omissions
from novaberg_gateway.imports.text import hashed
from novaberg_gateway.imports.vcard import Card, read_cards
from novaberg_german.birthdates import birth_date
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.people import keys_of
from novaberg_german.text.names import name_key


@dataclass
class _Earlier:
    """All the cards that one contact has had."""

    id: UUID
    lines: set[str] = field(default_factory=set)
    cleaned: bool = False


@dataclass
class _Placed:
    card: Card
    lines: list[Line]
    id: UUID
    earlier: _Earlier | None = None

    @property
    def entity_id(self) -> UUID | None:
        """Whoever is filed as "Mama" is the user's mother, and nobody new."""
        is_role = link_word(self.card.name.split()[0]) is not None
        return self.id if self.card.is_person and not is_role else None


def plan_contacts(data: bytes, ground: Ground, birthdays: Sequence[Entry]) -> Plan:
    """`birthdays` are those of the calendar. Raises `Refused` if the file is broken."""
    omissions = Omissions()
    by_key = _by_name(read_cards(data, omissions), ground, omissions)
    planner = _Planner(ground, omissions, birthdays, by_key)
    for key, namesakes in by_key.items():
        for placed in namesakes:
            planner.take(key, placed)
    kinds = Counter(entry.typ for item in planner.items for entry in item.entries)
    changed = sum(bool(item.contact and item.contact.is_update) for item in planner.items)
    report = ImportReport(
        quelle="Kontakte",
        new=len(planner.items) - changed,
        changed=changed,
        unchanged=planner.unchanged,
        birthdays=kinds["geburtstag"],
        anniversaries=kinds["jahrestag"],
        skipped=omissions.listed(),
    )
    return Plan(ground, planner.items, report)


def _key(name: str, ground: Ground) -> str:
    """By name, as Google and Android export no UID."""
    return hashed(ground.pair, name_key(name))


def _by_name(cards: list[Card], ground: Ground, omissions: Omissions) -> dict[str, list[_Placed]]:
    by_key: dict[str, list[_Placed]] = defaultdict(list)
    seen = set()
    for number, card in enumerate(cards):
        lines = lines_of(card)
        if (content := frozenset(line.text for line in lines)) in seen:
            omissions.add("duplicate", card.name)
            continue
        seen.add(content)
        placed = _Placed(card, lines, uuid5(ground.import_id, str(number)))
        by_key[_key(card.name, ground)].append(placed)
    earlier: dict[str, dict[UUID, _Earlier]] = defaultdict(dict)
    for known in ground.known:
        if known.contact:
            contact = earlier[known.key].setdefault(known.contact, _Earlier(known.contact))
            contact.lines.update(known.card.split("\n"))
            contact.cleaned |= known.cleaned
    for key, namesakes in by_key.items():
        _recognise(namesakes, list(earlier[key].values()))
    return by_key


def _recognise(namesakes: list[_Placed], earlier: list[_Earlier]) -> None:
    """Namesakes are told apart by the lines that they had before."""
    owners = defaultdict(list)
    for contact in earlier:
        for text in contact.lines:
            owners[text].append(contact.id)
    free = {contact.id: contact for contact in earlier}
    for placed in namesakes:
        shared = Counter(i for line in placed.lines for i in owners[line.text] if i in free)
        if shared:
            placed.earlier = free.pop(shared.most_common(1)[0][0])
    left = [placed for placed in namesakes if placed.earlier is None]
    forgotten = next((contact for contact in free.values() if contact.cleaned), None)
    for placed in left:
        placed.earlier = free.popitem()[1] if len(left) == len(free) == 1 else forgotten
    for placed in namesakes:
        placed.id = placed.earlier.id if placed.earlier else placed.id


class _Planner:
    def __init__(
        self,
        ground: Ground,
        omissions: Omissions,
        birthdays: Sequence[Entry],
        by_key: dict[str, list[_Placed]],
    ) -> None:
        self.items: list[Item] = []
        self.unchanged = 0
        self._ground, self._omissions, self._by_key = ground, omissions, by_key
        self._birthdays = defaultdict[tuple[int, int], list[Entry]](list)
        for entry in birthdays:
            born = birth_date(entry)
            self._birthdays[born.tag, born.monat].append(entry)

    def take(self, key: str, placed: _Placed) -> None:
        earlier, name = placed.earlier, placed.card.name
        if earlier and earlier.cleaned:
            self._omissions.add("forgotten", name)
            return
        ends = accumulate(len(line.text) + 1 for line in placed.lines)
        fitting = placed.lines[: sum(end <= MAX_MESSAGE_CHARACTERS for end in ends)]
        if len(fitting) < len(placed.lines):
            self._omissions.add("shortened", name)
        if lines := [line for line in fitting if not (earlier and line.text in earlier.lines)]:
            self.items.append(self._item(key, placed, lines))
        else:
            self.unchanged += 1

    def _item(self, key: str, placed: _Placed, lines: list[Line]) -> Item:
        ground, card = self._ground, placed.card
        turn, text = ground.next_turn + len(self.items), "\n".join(line.text for line in lines)
        relatives = (self._relative(line, placed) for line in lines if line.relative)
        contact = Contact(
            turn=turn,
            name=card.name,
            entity_id=placed.entity_id,
            spitznamen=tuple(card.nicknames[:10]),
            relatives=tuple(filter(None, relatives)),
            is_update=placed.earlier is not None,
        )
        person = Person(name=card.name, entity_id=placed.entity_id)
        dated = (entry_of(e, placed.id, person, ground.now, ground.zone) for e in lines if e.day)
        entries = {
            e.id: e.model_copy(update={"turn": turn}) for e in dated if self._is_new(e, card)
        }
        stored = ImportedText(turn=turn, key=key, at=ground.now, text=text, contact=placed.id)
        return Item(stored, contact, tuple(entries.values()))

    def _relative(self, line: Line, of: _Placed) -> Relative | None:
        """A contact of that name if there is just one, and otherwise someone new."""
        assert line.relative is not None
        word, name = line.relative
        namesakes = self._by_key.get(_key(name, self._ground), [])
        if any(each.earlier and each.earlier.cleaned for each in namesakes):
            return None
        entity_id = namesakes[0].entity_id if len(namesakes) == 1 else None
        return Relative(id=entity_id or uuid5(of.id, name), name=name, wort=word, beleg=line.text)

    def _is_new(self, entry: Entry, card: Card) -> bool:
        """The user may have told the birthday, or imported it with a calendar."""
        born, own = birth_date(entry), {k for n in (card.name, *card.nicknames) for k in keys_of(n)}
        for other in self._birthdays[born.tag, born.monat] if entry.typ == "geburtstag" else ():
            keys = set(keys_of(other.titel)) - set(keys_of("Geburtstag"))
            if other.id != entry.id and keys and (keys <= own or own <= keys):
                self._omissions.add("known_birthday", card.name)
                return False
        return True
