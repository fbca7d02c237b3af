"""Reads vCard 2.1, 3.0 and 4.0, with what Google, Apple, Nextcloud and Android add to them."""

import re
import tomllib
from dataclasses import dataclass, field
from datetime import date
from importlib.resources import files

from vobject.base import ContentLine
from vobject.icalendar import stringToTextValues
from vobject.vcard import splitComponents

from novaberg_contracts.triples import BirthDate
from novaberg_gateway.imports.report import Code, Omissions
from novaberg_gateway.imports.text import one_line, storable
from novaberg_gateway.imports.vcard_lines import CardLines, cards_in

_WORDS = tomllib.loads((files(__package__) / "vcard.toml").read_text("utf-8"))
_LONGEST_NAME = 100
_LEAP_YEAR, _FIRST_YEAR = 2000, 1800
"""Apple writes 1604 for a year that is not known."""
_ISO_DATE = re.compile(r"(?P<y>\d{4}|-)-?(?P<m>\d\d)-?(?P<d>\d\d)(?:[T ].*)?")
_GERMAN_DATE = re.compile(r"(?P<d>\d\d?)\. ?(?P<m>\d\d?)\. ?(?P<y>\d{4})?")
_APPLE_LABEL = re.compile(r"_\$!<(.*)>!\$_")
_ANNIVERSARIES = ("ANNIVERSARY", "X-ANNIVERSARY", "X-MS-ANNIVERSARY", "X-EVOLUTION-ANNIVERSARY")
_UNKNOWN_RELATION = "Bezugsperson"


@dataclass
class Card:
    name: str = ""
    uid: str = ""
    is_person: bool = True
    nicknames: list[str] = field(default_factory=list)
    values: dict[str, list[str]] = field(default_factory=dict)
    """By the kind of line that each becomes."""
    birthday: BirthDate | None = None
    anniversaries: list[tuple[str, BirthDate]] = field(default_factory=list)
    relatives: list[tuple[str, str]] = field(default_factory=list)
    """What they are to the contact, and their name."""


def read_cards(data: bytes, omissions: Omissions) -> list[Card]:
    """Raises `Refused` if the file is broken."""
    cards = []
    for number, lines in enumerate(cards_in(data), 1):
        reader = _Reader(lines)
        for code in reader.problems:
            omissions.add(code, reader.card.name or f"#{number}")
        if {"group", "no_name"}.isdisjoint(reader.problems):
            cards.append(reader.card)
    names = {card.uid: card.name for card in cards if card.uid}
    for card in cards:
        named = ((word, names.get(_uid(who), who)) for word, who in card.relatives)
        card.relatives = [(word, who) for word, who in named if who and ":" not in who]
    return cards


class _Reader:
    def __init__(self, source: CardLines) -> None:
        self.card, self._lines = Card(), source.lines
        self.problems: list[Code] = ["bad_line"] if source.is_damaged else []
        self._labels = {e.group: _text(e) for e in self._lines if e.name == "X-ABLABEL" and e.group}
        kind = (self._first("KIND") or self._first("X-ADDRESSBOOKSERVER-KIND")).lower()
        self._name(is_firm=kind == "org" or self._first("X-ABSHOWAS").upper() == "COMPANY")
        if kind == "group" or not self.card.name:
            self.problems = ["group" if kind == "group" else "no_name"]
            return
        self.card.uid = _uid(self._first("UID") or self._first("X-ABUID"))
        for line in self._lines:
            if line.value.strip():
                self._take_detail(line)
                self._take_tie(line)

    def _first(self, name: str) -> str:
        return next((_text(line) for line in self._lines if line.name == name), "")

    def _fields(self, name: str) -> list[str]:
        return next((_fields(line) for line in self._lines if line.name == name), [])

    def _name(self, *, is_firm: bool) -> None:
        """Without titles and middle names, as the user would say it. FN may be "Brandt, Ida"."""
        family, given, *_ = (*self._fields("N"), "", "")
        firm, shown = next(iter(self._fields("ORG")), ""), self._first("FN")
        own = f"{given} {family}".strip() if given else shown or family
        name = (firm if is_firm else "") or own or firm or self._first("NICKNAME")
        if any(map(str.isalpha, name)) and "@" not in name:
            self.card.name = name.replace(":", "")[:_LONGEST_NAME].strip()
        self.card.is_person = name != firm and not is_firm

    def _take_detail(self, line: ContentLine) -> None:
        match line.name:
            case "TEL":
                self._add("telefon", _text(line).removeprefix("tel:"), self._kind(line))
            case "EMAIL":
                self._add("mail", _text(line), self._kind(line))
            case "ADR":
                box, more, street, town, _, code, country, *_ = (*_fields(line), *[""] * 7)
                parts = (street, more, box, f"{code} {town}".strip(), country)
                self._add("adresse", ", ".join(filter(None, parts)), self._kind(line))
            case "ORG" if self.card.is_person:
                self._add("firma", ", ".join(filter(None, _fields(line))))
            case "TITLE":
                self._add("beruf", _text(line))
            case "NOTE":
                for paragraph in storable(_unescaped(line.value)).splitlines():
                    self._add("notiz", one_line(paragraph))
            case "NICKNAME":
                self._nickname(*stringToTextValues(line.value))

    def _take_tie(self, line: ContentLine) -> None:
        match line.name:
            case "BDAY":
                self._date("birthday", _text(line))
            case "X-ABDATE":
                self._date(self._label(line), _text(line))
            case name if name in _ANNIVERSARIES:
                self._date("anniversary", _text(line))
            case "RELATED" | "X-ABRELATEDNAMES":
                self._relative(self._label(line) or next(iter(_types(line)), ""), _text(line))
            case "X-SPOUSE" | "X-MS-SPOUSE" | "X-EVOLUTION-SPOUSE":
                self._relative("spouse", _text(line))
            case "X-ANDROID-CUSTOM":
                self._android(*(*_fields(line), "", "", "")[:4])

    def _android(self, kind: str, value: str, number: str, label: str) -> None:
        kind = kind.rpartition("/")[2]
        label = _WORDS["android"].get(kind, {}).get(number, label)
        if kind == "nickname":
            self._nickname(value)
        elif kind == "relation":
            self._relative(label, value)
        elif kind == "contact_event":
            self._date(label, value)

    def _add(self, kind: str, value: str, label: str = "") -> None:
        value = f"{value} ({label})" if value and label else value
        if value and value not in self.card.values.setdefault(kind, []):
            self.card.values[kind].append(value)

    def _nickname(self, *names: str) -> None:
        given = (one_line(name)[:_LONGEST_NAME].strip() for name in names)
        self.card.nicknames += [n for n in given if n and n not in self.card.nicknames]

    def _relative(self, label: str, name: str) -> None:
        word = _WORDS["relations"].get(re.sub(r"[\W_]", "", label).lower())
        own = label[:1].upper() + label[1:] if label.isalpha() else _UNKNOWN_RELATION
        self.card.relatives.append((word or own, name[:_LONGEST_NAME].strip()))

    def _date(self, label: str, text: str) -> None:
        if (day := _day(text)) is None:
            self.problems.append("bad_date")
        elif label.lower() == "birthday":
            self.card.birthday = self.card.birthday or day
        else:
            is_plain = label.lower() in ("anniversary", "jahrestag", "other")
            self.card.anniversaries.append(("" if is_plain else label, day))

    def _label(self, line: ContentLine) -> str:
        return _APPLE_LABEL.sub(r"\1", self._labels.get(line.group, ""))[:40].strip()

    def _kind(self, line: ContentLine) -> str:
        kinds: dict[str, str] = _WORDS["kinds"]
        if label := self._label(line):
            return kinds.get(label.lower(), label)
        types = _types(line)
        return next((word for kind, word in kinds.items() if kind in types), "")


def _unescaped(value: str) -> str:
    # Google escapes colons too.
    return str(stringToTextValues(value.replace("\\:", ":"), listSeparator=None)[0])


def _text(line: ContentLine) -> str:
    return one_line(_unescaped(line.value))


def _fields(line: ContentLine) -> list[str]:
    parts = (storable(part).splitlines() for part in splitComponents(line.value))
    return [", ".join(filter(None, map(one_line, lines))) for lines in parts]


def _types(line: ContentLine) -> list[str]:
    given = (*line.params.get("TYPE", ()), *line.singletonparams)
    return [kind for each in given for kind in each.lower().split(",") if kind != "pref"]


def _uid(text: str) -> str:
    return text.removeprefix("urn:uuid:")


def _day(text: str) -> BirthDate | None:
    if (found := _ISO_DATE.fullmatch(text) or _GERMAN_DATE.fullmatch(text)) is None:
        return None
    year = int(found["y"]) if (found["y"] or "").isdigit() else 0
    try:
        day = date(year if year >= _FIRST_YEAR else _LEAP_YEAR, int(found["m"]), int(found["d"]))
    except ValueError:
        return None
    return BirthDate(tag=day.day, monat=day.month, jahr=year if year >= _FIRST_YEAR else None)
