"""Which contact of an earlier import a card is: by its UID, its name, or its details."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from novaberg_gateway.store.imported import Known
from novaberg_german import cards
from novaberg_german.people import keys_of


@dataclass
class Earlier:
    """All the cards that one contact has had."""

    id: UUID
    keys: set[str] = field(default_factory=set)
    uids: set[str] = field(default_factory=set)
    lines: dict[str, None] = field(default_factory=dict)
    """Oldest first."""
    cleaned: bool = False

    @property
    def names(self) -> list[str]:
        return [] if self.cleaned else list(dict.fromkeys(map(cards.name_in, self.lines)))


@dataclass(eq=False)
class Arrival:
    """A card of the file. Its `key` and `uid` are hashed, as those of an earlier one are."""

    name: str
    key: str
    uid: str
    lines: Sequence[str]
    earlier: Earlier | None = None


def recognise(arrivals: Sequence[Arrival], known: Iterable[Known]) -> None:
    """Sets each one's `earlier`."""
    free = _contacts(known)
    _by_uid(arrivals, free)
    namesakes, bearers = defaultdict(list), defaultdict(list)
    for arrival in _open(arrivals):
        namesakes[arrival.key].append(arrival)
    for contact in free.values():
        for key in contact.keys:
            bearers[key].append(contact)
    for key, alike in namesakes.items():
        _by_name(alike, {each.id: each for each in bearers[key] if each.id in free})
        for arrival in alike:
            if arrival.earlier:
                free.pop(arrival.earlier.id, None)
    _by_details(_open(arrivals), free.values())


def _contacts(known: Iterable[Known]) -> dict[UUID, Earlier]:
    contacts: dict[UUID, Earlier] = {}
    for text in known:
        if text.contact:
            contact = contacts.setdefault(text.contact, Earlier(text.contact))
            contact.keys.add(text.key)
            contact.uids.add(text.uid)
            contact.lines |= dict.fromkeys(text.card.split("\n"))
            contact.cleaned |= text.cleaned
    return contacts


def _open(arrivals: Iterable[Arrival]) -> list[Arrival]:
    return [arrival for arrival in arrivals if arrival.earlier is None]


def _by_uid(arrivals: Sequence[Arrival], free: dict[UUID, Earlier]) -> None:
    owners = {uid: contact.id for contact in free.values() for uid in contact.uids if uid}
    for arrival in arrivals:
        if arrival.uid in owners:
            arrival.earlier = free.pop(owners[arrival.uid], None)


def _by_name(namesakes: Sequence[Arrival], free: dict[UUID, Earlier]) -> None:
    """Namesakes are told apart by the lines that they had before."""
    owners = defaultdict(list)
    for contact in free.values():
        for text in contact.lines:
            owners[text].append(contact.id)
    for arrival in namesakes:
        shared = Counter(i for line in arrival.lines for i in owners[line] if i in free)
        if shared:
            arrival.earlier = free.pop(shared.most_common(1)[0][0])
    left = _open(namesakes)
    forgotten = next((contact for contact in free.values() if contact.cleaned), None)
    for arrival in left:
        arrival.earlier = free.popitem()[1] if len(left) == len(free) == 1 else forgotten


def _by_details(arrivals: Sequence[Arrival], free: Iterable[Earlier]) -> None:
    """A household shares a number, so that alone is too little. Both must fit nobody else."""
    owners: dict[tuple[str, str], dict[UUID, Earlier]] = defaultdict(dict)
    for contact in free:
        for mark in _marks(list(contact.lines)):
            owners[mark][contact.id] = contact
    fitting = {
        arrival: {i: c for mark in _marks(arrival.lines) for i, c in owners[mark].items()}
        for arrival in (arrivals if owners else ())
    }
    claims = Counter(contact for found in fitting.values() for contact in found)
    for arrival, found in fitting.items():
        if len(found) == 1 and claims[(contact := next(iter(found.values()))).id] == 1:
            born = [set(_values("geburtstag", each)) for each in (arrival.lines, contact.lines)]
            arrival.earlier = None if all(born) and born[0].isdisjoint(born[1]) else contact


def _marks(lines: Sequence[str]) -> set[tuple[str, str]]:
    """Each number or mail address, paired with the first name and with the birthday."""
    ways = [*_values("telefon", lines), *_values("mail", lines)]
    first_names = {key for name in set(map(cards.name_in, lines)) for key in keys_of(name)[:1]}
    return {(way, trait) for way in ways for trait in (*first_names, *_values("geburtstag", lines))}


def _values(kind: str, lines: Iterable[str]) -> Iterator[str]:
    """Without their spaces, and without a label such as "(Handy)"."""
    for line in (line for line in lines if line.startswith(cards.title(kind, ""))):
        for value in cards.value_of(line).split("; "):
            head, bracket, tail = value.rpartition(" (")
            yield "".join((head if bracket and tail.endswith(")") else value).lower().split())
