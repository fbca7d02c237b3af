"""Requests to be reminded, woken or told at some time."""

from dataclasses import replace

from novaberg_german.meaning.orders.commands import Command
from novaberg_german.meaning.orders.entries import entered, entry, is_lead, removed
from novaberg_german.meaning.orders.frames import is_time_only
from novaberg_german.meaning.orders.moments import in_the_morning, length_of, names_a_moment
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.schedule import title
from novaberg_german.meaning.orders.words import Words, find, has, keys_of, trimmed

_ME = ("mich", "uns")
_TOPIC = ("an", "ans", "daran", "dass", ",")


def reminded(command: Command, before: Words) -> list[Request]:
    me = find(command.body, *_ME)
    me = find(command.body[:1], "mi") if me is None else me
    if has(command.body[: find(command.body, ",")], "questions"):
        return []
    if me is None:
        return _without_person(command, before)
    words = [*command.body[:me], *command.body[me + 1 :], *command.dictated]
    topic = find(words, *_TOPIC)
    if has(words[:topic], "negations"):
        rest = [word for word in words if not word.among("negations") and word.key != "mehr"]
        return [removed(rest, before)] if "mehr" in keys_of(words) else []
    requests = _ahead_of_entry(words) or timed(words, before)
    # "Erinnere mich an meine Oma" may be "ich erinnere mich".
    is_dated = requests[0].zeitausdruck or requests[0].vorlauf
    return requests if is_dated or command.addressed or topic is not None else []


def _without_person(command: Command, before: Words) -> list[Request]:
    """ "Morgen bitte an die Miete erinnern" names nobody else, so the user is meant."""
    topic = find(command.body, "an", "ans", "daran")
    lead = [word for word in command.body[:topic] if not word.is_mark]
    if topic is None or not is_time_only(lead) or has(command.body, "negations", "persons"):
        return []
    return [r for r in timed([*command.body, *command.dictated], before) if r.zeitausdruck]


def is_alert(command: Command) -> bool:
    """ "Weck mich", "meld dich", "sag mir Bescheid"."""
    keys = keys_of(command.body)
    if command.sense == "alert":
        return bool(keys & ({"dich"} if command.verb.base == "melden" else {*_ME}))
    return command.sense == "tell" and "bescheid" in keys and bool(keys & {"mir", "uns"})


def alerted(command: Command, before: Words) -> list[Request]:
    idle = (*_ME, "dich", "mir", "bescheid", "wegen")
    words = [*(word for word in command.body if word.key not in idle), *command.dictated]
    if has(words[: find(words, *_TOPIC)], "negations") or keys_of(words) & {"wenn", "ob", "falls"}:
        return []
    fallback = "Aufstehen" if command.verb.base == "wecken" else None
    found = timed(words, () if fallback else before)
    return [_named(r, fallback) for r in found if r.zeitausdruck or r.vorlauf]


def alarm(command: Command) -> list[Request]:
    """ "Stell einen Wecker auf sieben", "Timer auf zehn Minuten"."""
    head = next(n for n, word in enumerate(command.body) if word.among("reminders"))
    words = [*command.body[:head], *command.body[head + 1 :], *command.dictated]
    name = command.body[head].key.capitalize()
    request = entered(words, reminder=True)[0]
    if command.body[head].key == "timer" and (length := length_of(trimmed(words))):
        request = replace(request, name=None, zeitausdruck=f"in {length}")
    return [_named(request, name)]


def _named(request: Request, fallback: str | None) -> Request:
    if request.name or request.vorlauf or not fallback:
        return request
    time = request.zeitausdruck and in_the_morning(request.zeitausdruck)
    return replace(request, name=fallback, zeitausdruck=time, points_back=False)


def timed(words: Words, before: Words) -> list[Request]:
    """New reminders, or a lead time for an entry if that is all the words give."""
    words = [word for word in words if word.timed or word.key != "spaeter"]
    requests = entered(words, before, reminder=True)
    first = requests[0]
    time = first.zeitausdruck or ""
    if is_lead(time) and (first.name is None or not names_a_moment(time)):
        return [entry("update", target=first.name, vorlauf=time)]
    return requests


def _ahead_of_entry(words: Words) -> list[Request]:
    """ "Zwei Tage vor dem Zahnarzt" is a lead time for that entry."""
    vor = find(words, "vor")
    if not vor or any(word.timed for word in words[vor + 1 : vor + 3]):
        return []
    length = length_of(trimmed(words[:vor]))
    named = words[vor + 1 :]
    target = title(named[: find(named, *_TOPIC)])
    return [entry("update", target=target, vorlauf=f"{length} vorher")] if length and target else []
