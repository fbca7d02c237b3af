"""Plans the import of contacts. Of one that was imported before, only the new lines are taken."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from uuid import UUID, uuid5

from novaberg_contracts.fakten import Entity
from novaberg_contracts.frames import MAX_MESSAGE_CHARACTERS
from novaberg_contracts.imports import Contact, ImportedText, Relative
from novaberg_contracts.timeline import Entry, Person
from novaberg_contracts.triples import BirthDate
from novaberg_gateway.imports.card_text import Line, entry_of, lines_of
from novaberg_gateway.imports.plan import Ground, Item, Plan
from novaberg_gateway.imports.recognising import Arrival, Earlier, recognise
from novaberg_gateway.imports.report import ImportReport, Omissions
from novaberg_gateway.imports.text import hashed
from novaberg_gateway.imports.vcard import Card, read_cards
from novaberg_german.birthdates import birth_date
from novaberg_german.meaning.lifetimes.mentions import celebrant_of
from novaberg_german.meaning.reference.kinship import link_word
from novaberg_german.people import keys_of
from novaberg_german.text.names import name_key

_SHORTEST_UID = 12
"""A shorter one is a serial number, which another address book has too."""


@dataclass
class _Placed:
    card: Card
    lines: list[Line]
    id: UUID
    arrival: Arrival

    @property
    def earlier(self) -> Earlier | None:
        return self.arrival.earlier

    @property
    def entity_id(self) -> UUID | None:
        """Whoever is filed as "Mama" is the user's mother, and nobody new."""
        is_role = link_word(self.card.name.split()[0]) is not None
        return self.id if self.card.is_person and not is_role else None


def plan_contacts(data: bytes, ground: Ground, birthdays: Sequence[Entry], user: Entity) -> Plan:
    """`birthdays` are those of the calendar. Raises `Refused` if the file is broken."""
    omissions = Omissions()
    everyone = _placed(read_cards(data, omissions), ground, omissions)
    if own := _own_card(everyone, user, birthdays):
        own.id = user.id
    planner = _Planner(ground, omissions, birthdays, everyone, user)
    for placed in everyone:
        planner.take(placed)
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
    return hashed(ground.pair, name_key(name))


def _placed(cards: list[Card], ground: Ground, omissions: Omissions) -> list[_Placed]:
    everyone, seen = [], set()
    uids = Counter(card.uid for card in cards)
    for number, card in enumerate(cards):
        lines = lines_of(card)
        texts = [line.text for line in lines]
        if (content := frozenset(texts)) in seen:
            omissions.add("duplicate", card.name)
            continue
        seen.add(content)
        is_unique = len(card.uid) >= _SHORTEST_UID and uids[card.uid] == 1
        uid = hashed(ground.pair, card.uid) if is_unique else ""
        arrival = Arrival(card.name, _key(card.name, ground), uid, texts)
        everyone.append(_Placed(card, lines, uuid5(ground.import_id, str(number)), arrival))
    recognise([placed.arrival for placed in everyone], ground.known)
    for placed in everyone:
        placed.id = placed.earlier.id if placed.earlier else placed.id
    return everyone


def _own_card(everyone: list[_Placed], user: Entity, birthdays: Sequence[Entry]) -> _Placed | None:
    """No export marks it. It has the user's full name, or their first name and birthday."""
    name = name_key(user.name or "")
    days = {_day(birth_date(entry)) for entry in birthdays if _is_users(entry, user)}

    def fits(card: Card) -> bool:
        own = name_key(card.name)
        if days and card.birthday:
            return _day(card.birthday) in days and name in (own, own.split()[0])
        return " " in name and name == own

    found = [each for each in everyone if each.entity_id and fits(each.card)]
    is_only_one = len(found) == 1 and all(each.id != user.id for each in everyone)
    return found[0] if is_only_one and not found[0].earlier else None


def _is_users(birthday: Entry, user: Entity) -> bool:
    who = celebrant_of(birthday)
    return who is not None and (who.selbst == "user" or who.entity_id == user.id)


def _day(born: BirthDate) -> tuple[int, int]:
    return born.tag, born.monat


class _Planner:
    def __init__(
        self,
        ground: Ground,
        omissions: Omissions,
        birthdays: Sequence[Entry],
        everyone: Sequence[_Placed],
        user: Entity,
    ) -> None:
        self.items: list[Item] = []
        self.unchanged = 0
        self._ground, self._omissions, self._user = ground, omissions, user
        self._by_key = defaultdict[str, list[_Placed]](list)
        for placed in everyone:
            self._by_key[placed.arrival.key].append(placed)
        self._birthdays = defaultdict[tuple[int, int], list[Entry]](list)
        for entry in birthdays:
            self._birthdays[_day(birth_date(entry))].append(entry)

    def take(self, placed: _Placed) -> None:
        earlier, name = placed.earlier, placed.card.name
        if earlier and earlier.cleaned:
            self._omissions.add("forgotten", name)
            return
        ends = accumulate(len(line.text) + 1 for line in placed.lines)
        fitting = placed.lines[: sum(end <= MAX_MESSAGE_CHARACTERS for end in ends)]
        if len(fitting) < len(placed.lines):
            self._omissions.add("shortened", name)
        if lines := [line for line in fitting if not (earlier and line.text in earlier.lines)]:
            self.items.append(self._item(placed, lines))
        else:
            self.unchanged += 1

    def _item(self, placed: _Placed, lines: list[Line]) -> Item:
        ground, card = self._ground, placed.card
        turn, text = ground.next_turn + len(self.items), "\n".join(line.text for line in lines)
        relatives = (self._relative(line, placed) for line in lines if line.relative)
        names = placed.earlier.names if placed.earlier else []
        contact = Contact(
            turn=turn,
            name=card.name,
            entity_id=placed.entity_id,
            spitznamen=tuple(card.nicknames[:10]),
            fruehere=tuple(name for name in names if name != card.name),
            relatives=tuple(filter(None, relatives)),
            is_update=placed.earlier is not None,
        )
        person = Person(name=card.name, entity_id=placed.entity_id)
        dated = (entry_of(e, placed.id, person, ground.now, ground.zone) for e in lines if e.day)
        entries = {
            e.id: e.model_copy(update={"turn": turn}) for e in dated if self._is_new(e, placed)
        }
        key, uid = placed.arrival.key, placed.arrival.uid
        stored = ImportedText(
            turn=turn, key=key, uid=uid, at=ground.now, text=text, contact=placed.id
        )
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

    def _is_new(self, entry: Entry, placed: _Placed) -> bool:
        """The user may have told the birthday, or imported it with a calendar."""
        card, is_users = placed.card, placed.id == self._user.id
        own = {key for name in (card.name, *card.nicknames) for key in keys_of(name)}
        for other in self._birthdays[_day(birth_date(entry))] if entry.typ == "geburtstag" else ():
            keys = set(keys_of(other.titel)) - set(keys_of("Geburtstag"))
            is_theirs = keys and (keys <= own or own <= keys)
            if other.id != entry.id and (is_theirs or (is_users and _is_users(other, self._user))):
                self._omissions.add("known_birthday", card.name)
                return False
        return True
