"""New calendar entries and reminders, from the titles and times of a message."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

from novaberg_german.meaning.orders.corrections import meant_time, takes_back
from novaberg_german.meaning.orders.moments import (
    as_on_a_display,
    completes,
    in_the_morning,
    on_day_of,
    one_time,
    phrase_of,
)
from novaberg_german.meaning.orders.parts import Part
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.titles import (
    birthday_title,
    guessed_title,
    title,
    type_of,
    with_people,
)
from novaberg_german.meaning.orders.words import (
    Word,
    capitalised,
    has,
    keys_of,
    spanned,
    verbatim,
)
from novaberg_german.times import hangs_on_another

entry = partial(Request, "timeline")


@dataclass
class _Dated:
    """The words of one appointment, which need not be those of one segment."""

    parts: list[Part] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)

    def takes(self, words: Sequence[Word]) -> bool:
        own, time = one_time(self.words), one_time(words)
        clashes = own and time and not completes(own, time) and not self._is_corrected_by(words)
        return not (clashes or (spanned(self.words, "title") and spanned(words, "title")))

    def _is_corrected_by(self, words: Sequence[Word]) -> bool:
        after = takewhile(lambda word: not word.is_in("time"), reversed(self.words))
        before = takewhile(lambda word: not word.is_in("time"), words)
        return takes_back([*reversed(list(after)), *before])


def appointments(parts: Sequence[Part]) -> list[Request]:
    """One for each title with its time. Bare order words join their neighbour."""
    groups: list[_Dated] = []
    for part in parts:
        for words in _pieces(part):
            if not groups or not groups[-1].takes(words):
                groups.append(_Dated())
            groups[-1].parts.append(part)
            groups[-1].words += words
    found: list[Request] = []
    for group in groups:
        request = _after(_new_entry(group), found[-1]) if found else _new_entry(group)
        if found and request.name and not spanned(group.words, "title"):
            # Beside another entry, a guessed title may well be an aside.
            request = replace(request, doubtful=True)
        found.append(request)
    # "Um acht und um zwanzig Uhr an die Tropfen" names them once.
    names = [request.name for request in found if request.name]
    return [replace(r, name=r.name or names[0]) if len(names) == 1 else r for r in found]


def _pieces(part: Part) -> Iterator[list[Word]]:
    """Cuts a segment in which the tagger left several appointments."""
    spans, start = spanned(part.words, "title", "time"), 0
    titles, times = spanned(part.words, "title"), spanned(part.words, "time")
    for span in spans if len(times) > 1 else ():
        place = part.words.index(span[0])
        is_cut = len(titles) > 1 or part.words[place - 1].key == "und"
        if is_cut and not _Dated(words=list(part.words[start:place])).takes(span):
            yield list(part.words[start:place])
            start = place
    yield list(part.words[start:])


def _new_entry(group: _Dated) -> Request:
    words, parts = group.words, group.parts
    verbal = next((part for part in parts if part.command and part.act != "plan"), None)
    is_reminder = parts[0].act == "remind"
    if titles := spanned(words, "title"):
        # A scrap such as the "ei" of "trag des ei" yields to a real title.
        named = next((each for each in titles if len(verbatim(each)) > 2), titles[0])
        name = title(named, words[: words.index(named[0])])
    else:
        told = [part for part in parts if one_time(part.words)] or parts
        # Whom to call or fetch is part of a reminder's task.
        is_task = is_reminder and type_of(words) != "geburtstag"
        name = guessed_title(
            [w for w in told[0].rest if w in words and (is_task or not w.is_in("person"))]
        )
        name = None if phrase_of(name).clock else name  # an hour that was taken back
    time, typ, personen = meant_time(words), type_of(words), tuple[str, ...]()
    if typ == "geburtstag" and phrase_of(time).has_time:
        typ = None  # a party
    if is_reminder and (typ == "deadline" or len((name or "").split()) > 3 or not typ):
        typ = "erinnerung"
    elif typ == "geburtstag":
        name, personen = birthday_title(words, name)
    else:
        name, personen = with_people(name, words)
    # Its passage holds the verb, also where several appointments share one.
    passage = [*words, *(verbal.words if verbal else ())]
    return entry(
        "create",
        start=min(word.start for word in passage),
        end=max(word.end for word in passage),
        ausdruck=verbal.command.verb.lemma if verbal and verbal.command else None,
        name=name,
        zeitausdruck=time and as_on_a_display(time),
        bezug=next((part.anchor for part in parts if part.anchor), None),
        event_type=typ or "termin",
        personen=personen,
        berichtet=has(words, "past") and not is_reminder and not has(words, "reported_now"),
        doubtful=all(part.is_doubtful for part in parts),
    )


def _after(request: Request, earlier: Request) -> Request:
    """A time may lean on the appointment before it: "… und um drei", "zwei Stunden später"."""
    time = request.zeitausdruck
    if time and hangs_on_another(time) and not request.bezug:
        return replace(request, bezug_zeit=earlier.bezug_zeit or earlier.zeitausdruck)
    return replace(request, zeitausdruck=time and on_day_of(time, earlier.zeitausdruck))


def reminder(request: Request, parts: Sequence[Part], about: Request | None) -> Request:
    """Completes a reminder. `about` is the appointment that the same message names."""
    time, words = request.zeitausdruck, [word for part in parts for word in part.words]
    if time and hangs_on_another(time):
        if about and request.name and request.name not in (about.name or ""):
            return replace(request, bezug=None, bezug_zeit=about.zeitausdruck)
        if request.bezug and request.name and not about:
            return request
        target = None if about else request.bezug or request.name
        lead = entry("update", request.start, request.end, request.ausdruck, target, vorlauf=time)
        return lead if "danach" not in time else replace(request, name=request.bezug)
    alarm = next((word.key for word in words if word.among("alarms")), None)
    if phrase_of(time).duration and not phrase_of(time).has_date and not phrase_of(time).has_time:
        length = [word for word in spanned(words, "time")[0] if not word.among("prepositions")]
        time = f"in {verbatim(length)}"
    if request.name is None and (alarm or keys_of(words) & {"geweckt"} or _wakes(request)):
        name = capitalised(alarm) if alarm else "Aufstehen"
        return replace(request, name=name, zeitausdruck=time and in_the_morning(time))
    if about:
        time = on_day_of(time, about.zeitausdruck) if time else about.zeitausdruck
        return replace(request, name=request.name or about.name, zeitausdruck=time)
    return replace(request, zeitausdruck=time)


def _wakes(request: Request) -> bool:
    return (request.ausdruck or "").endswith("wecken")
