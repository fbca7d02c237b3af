"""What a turn did to the items, in words, and the versions that take it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from novaberg_auftraege.domain.elements import as_elements
from novaberg_auftraege.domain.note_wording import content_of, label, things
from novaberg_auftraege.domain.steps import changed
from novaberg_auftraege.domain.wording import in_full, say
from novaberg_contracts.auftraege import Item
from novaberg_contracts.writes import Write, WriteZustand, zustand_of

_EDITS = {(True, True): "ersetzt", (True, False): "ergaenzt", (False, True): "gestrichen"}
"""By whether lines were added, and whether any were removed."""


@dataclass(frozen=True)
class Revision:
    turn: int
    before: Item | None
    """None if the turn made the item."""
    after: Item
    current: Item

    @property
    def restored(self) -> Item:
        earlier = self.before or changed(self.after, zustand="archiviert")
        return changed(earlier, version=self.current.version + 1)

    @property
    def stands(self) -> bool:
        return _is_same(self.current, self.after)

    @property
    def is_back(self) -> bool:
        return _is_same(self.current, self.restored)

    @property
    def added(self) -> list[str]:
        return _lacking(self.after, self.before)

    @property
    def removed(self) -> list[str]:
        return _lacking(self.before, self.after)


@dataclass(frozen=True)
class Change:
    """The revisions that are undone together: a new rule, and those that it retired."""

    revisions: Sequence[Revision]

    @property
    def zustand(self) -> WriteZustand:
        return zustand_of(self.revisions)

    @property
    def write(self) -> Write:
        first = self.revisions[0]
        is_note = first.after.agent == "notizen"
        return Write(
            turn=first.turn,
            id=first.after.id,
            art="notiz" if is_note else "regel",
            text="; ".join(map(_of_note if is_note else _of_rule, self.revisions)),
            zustand=self.zustand,
        )


def revisions_in(history: Sequence[tuple[int, Item]], turns: Iterable[int]) -> list[Revision]:
    """`history` ends in the current version. Forgetting leaves none to go back to."""
    current, by_version = history[-1][1], {item.version: item for _, item in history}
    found = []
    for turn in turns if current.zustand != "vergessen" else ():
        own = [item for wrote, item in history if wrote == turn]
        own = [item for item in own if item.version == 1 or item.version - 1 in by_version]
        if own:
            revision = Revision(turn, by_version.get(own[0].version - 1), own[-1], current)
            found += [] if _is_same(revision.after, revision.restored) else [revision]
    return found


def changes_of(revisions: Iterable[Revision]) -> list[Change]:
    groups: dict[tuple[int, UUID | str], list[Revision]] = {}
    for revision in revisions:
        item = revision.after
        key = revision.turn, item.id if item.agent == "notizen" else item.agent
        groups.setdefault(key, []).append(revision)
    return [Change(group) for group in groups.values()]


def _is_same(one: Item, other: Item) -> bool:
    return changed(one, version=other.version) == other


def _lacking(item: Item | None, other: Item | None) -> list[str]:
    there = set(as_elements(other)) if other else set()
    return [line for line in (as_elements(item) if item else ()) if line not in there]


def _of_note(revision: Revision) -> str:
    before, after = revision.before, revision.after
    name = label(after)
    if before is None:
        wording = "notiert" if after.text else "angelegt_mit" if after.elemente else "angelegt"
        return say(f"writes.notizen.{wording}", name=name, inhalt=content_of(after))
    if before.zustand != after.zustand:
        return say(f"writes.notizen.{after.zustand}", name=name)
    if before.name != after.name:
        return say("writes.notizen.umbenannt", name=label(before), neu=in_full(after.name))
    added, removed = revision.added, revision.removed
    key = _EDITS.get((bool(added), bool(removed)), "geaendert")
    return say(f"writes.notizen.{key}", name=name, neu=things(added), alt=things(removed))


def _of_rule(revision: Revision) -> str:
    before, after = revision.before, revision.after
    wording = after.zustand if before is None or before.text == after.text else "geaendert"
    alt = in_full(before.text) if before else ""
    return say(f"writes.{after.agent}.{wording}", text=in_full(after.text), alt=alt)
