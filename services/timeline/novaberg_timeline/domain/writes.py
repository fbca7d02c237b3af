"""What a turn did to the calendar, in words, and the versions that take it back."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from importlib.resources import files
from uuid import UUID

from novaberg_contracts.timeline import Entry
from novaberg_contracts.writes import Write, WriteZustand, zustand_of
from novaberg_german.times import Recurrence, render_recurrence, render_short
from novaberg_timeline.domain.forgetting import Version

_WORDING: dict[str, str] = tomllib.loads((files(__package__) / "writes.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Revision:
    turn: int
    before: Entry | None
    """None if the turn made the entry."""
    after: Entry
    current: Entry

    @property
    def restored(self) -> Entry:
        earlier = self.before or self.after.model_copy(update={"zustand": "geloescht"})
        # Who its people are may have been learnt since.
        people = (self.current if earlier.personen == self.after.personen else earlier).personen
        return earlier.model_copy(update={"version": self.current.version + 1, "personen": people})

    @property
    def stands(self) -> bool:
        return _is_same(self.current, self.after)

    @property
    def is_back(self) -> bool:
        return _is_same(self.current, self.restored)

    @property
    def is_shown(self) -> bool:
        """That its people followed a merge is undone with the turn, but is no write of its own."""
        return self.after.typ != "erinnerungs_anker" and not _is_same(self.after, self.restored)


@dataclass(frozen=True)
class Change:
    """The revisions that are undone together: a series, and the occurrences taken out of it."""

    revisions: Sequence[Revision]

    @property
    def zustand(self) -> WriteZustand:
        return zustand_of(self.revisions)

    @property
    def write(self) -> Write | None:
        shown = [revision for revision in self.revisions if revision.is_shown]
        if not shown:
            return None
        lead = min(shown, key=lambda r: (r.before is not None, r.after.serie_id is not None))
        text = _worded(lead)
        return Write(
            turn=lead.turn, id=lead.after.id, art="termin", text=text, zustand=self.zustand
        )


def revisions_in(
    current: Entry, history: Sequence[Version], turns: Iterable[int]
) -> list[Revision]:
    """Forgetting leaves no version to go back to."""
    by_version = {each.entry.version: each.entry for each in history}
    found = []
    for turn in turns if current.titel else ():
        own = [each.entry for each in history if each.turn == turn]
        own = [entry for entry in own if entry.version == 1 or entry.version - 1 in by_version]
        if own:
            found.append(Revision(turn, by_version.get(own[0].version - 1), own[-1], current))
    return found


def changes_of(revisions: Iterable[Revision]) -> list[Change]:
    groups: dict[tuple[int, UUID], list[Revision]] = {}
    for each in sorted(revisions, key=lambda r: (r.after.zeit.start, r.after.id)):
        groups.setdefault((each.turn, each.after.serie_id or each.after.id), []).append(each)
    return [Change(group) for group in groups.values()]


def called(entry: Entry) -> str:
    """The title of someone's life event does not say whose it is."""
    names = [person.name for person in entry.personen if person.name not in entry.titel]
    is_anonymous = entry.typ == "ereignis" and names
    return f"{entry.titel} ({', '.join(names)})" if is_anonymous else entry.titel


def _is_same(one: Entry, other: Entry) -> bool:
    """People get their ids and names without a new version."""
    alike = one.model_copy(update={"version": other.version, "personen": other.personen})
    return alike == other and len(one.personen) == len(other.personen)


def _worded(revision: Revision) -> str:
    before, after = revision.before, revision.after
    days = sorted(_exceptions(after) - _exceptions(before)) if before else []
    if before is None:
        key = "erinnerung" if after.typ == "erinnerung" else "angelegt"
        key = "einzeln" if after.serie_id else key
    elif before.zustand != after.zustand:
        key = after.zustand
    elif before.zeit != after.zeit:
        key = "verschoben"
    elif before.titel != after.titel:
        key = "umbenannt"
    else:
        key = "ausgelassen" if days else "geaendert"
    return _WORDING[key].format(
        titel=called(after),
        zeit=_schedule(after),
        alter_titel=before and before.titel,
        alte_zeit=before and _schedule(before),
        tage=", ".join(f"{day:%d.%m.%Y}" for day in days),
    )


def _exceptions(entry: Entry) -> set[date]:
    return set(entry.wiederholung.ausnahmen if entry.wiederholung else ())


def _schedule(entry: Entry) -> str:
    zeit, rule = entry.zeit, entry.wiederholung
    when = render_short(zeit.local_start, zeit.praezision, zeit.local_ende)
    if rule is None:
        return when
    if entry.typ == "geburtstag":
        return _WORDING["jaehrlich"].format(tag=zeit.local_start)
    every = Recurrence(rule.takt, rule.intervall, rule.wochentage, rule.nter, rule.tag, rule.bis)
    return _WORDING["serie"].format(regel=render_recurrence(every), zeit=when)
