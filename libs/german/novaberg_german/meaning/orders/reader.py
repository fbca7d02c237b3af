"""Walks through a message and reads each request in it."""

from collections.abc import Iterator
from dataclasses import replace

from novaberg_contracts.auftraege import Agent
from novaberg_german.meaning.orders.commands import read_command, without_openers
from novaberg_german.meaning.orders.dispatch import dispatch
from novaberg_german.meaning.orders.forms import DIRECTIONS, INFINITIVES
from novaberg_german.meaning.orders.fragments import read_continuation, read_heading
from novaberg_german.meaning.orders.frames import is_imperative, is_time_only, polite_frame
from novaberg_german.meaning.orders.lexicon import WORDS
from novaberg_german.meaning.orders.lists import enumeration
from novaberg_german.meaning.orders.news import read_news
from novaberg_german.meaning.orders.persona import read_persona
from novaberg_german.meaning.orders.questions import read_guess, read_question
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.rules import read_rule
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    keys_of,
    phrase_at,
    sentence_end,
    tokenize,
    trimmed,
    verbatim,
)
from novaberg_german.text.names import fold

# Bounds the work on a pasted wall of text.
_MOST_REQUESTS = 6
_MOST_CUTS = 8
_LONGEST_CLAUSE = 60
_MOST_SENTENCES = 40
_CLOSES_VERB = DIRECTIONS | {"ein", "an", "auf", "vor", "um", "ab"}


def read_requests(text: str, last: Agent | None = None, previous: str = "") -> list[Request]:
    """The requests in `text`, as spoken. `last` is the agent that took the message `previous`."""
    words = tokenize(text)
    found = _commands(words, last)
    if found:
        return found
    earlier = _commands(tokenize(previous), None) if last == "timeline" else []
    action = earlier[-1].action if earlier else None
    for sentence in _sentences(words):
        said = without_openers(sentence)
        if not said:
            continue
        if (
            request := read_continuation(sentence, last, action)
            or read_news(said)
            or read_guess(said)
        ):
            found.append(replace(request, start=sentence[0].start, end=sentence[-1].end))
    return found


def _sentences(words: Words) -> Iterator[Words]:
    start = 0
    for _ in range(_MOST_SENTENCES):
        if start < len(words):
            end = sentence_end(words, start)
            yield words[start:end]
            start = end


def _commands(words: Words, last: Agent | None) -> list[Request]:
    found: list[Request] = []
    start = free = 0
    for _ in range(_MOST_SENTENCES):
        if start >= len(words) or len(found) >= _MOST_REQUESTS:
            break
        end = _clause_end(words, start, last)
        before = words[max(free, start - 4 * _LONGEST_CLAUSE) : start]
        requests = [] if _is_reported(before) else _read(words[start:end], before, last)
        if requests and (whole := _dictation_end(words, start, end, requests[0])) > end:
            end, requests = whole, _read(words[start:whole], before, last) or requests
        if requests and (longer := _with_next_sentence(words, end, requests[-1])):
            end, requests = sentence_end(words, end), [*requests[:-1], longer]
        if requests:
            found, last, free = _joined(found, requests), requests[-1].agent, end
        start = end
    return found


def _with_next_sentence(words: Words, end: int, request: Request) -> Request | None:
    """ "Mach eine Packliste. Zelt, Kocher und Lampe" is one order."""
    fills_list = request.action in ("create", "add_content") and not request.text
    if request.agent != "notizen" or not fills_list or request.points_back:
        return None
    sentence = words[end : sentence_end(words, end)]
    if not sentence or words[end - 1].key not in ".!?\n" or _read(sentence, (), "notizen"):
        return None
    given = tuple(e for e in request.elemente if fold(e) not in WORDS["placeholders"])
    more = read_continuation(sentence[sentence[0].key == "da" :], "notizen", None)
    things = more.elemente if more and more.action == "add_content" else ()
    if not given and not has(sentence, "small_talk"):
        things = things or enumeration(verbatim(sentence))
    return replace(request, elemente=given + things, end=sentence[-1].end) if things else None


def _is_reported(before: Words) -> bool:
    """ "Mein Chef sagt: trag das ein" gives her no order."""
    return bool(before) and before[-1].key not in ".!?" and has(before[-6:], "speech")


def _clause_end(words: Words, start: int, last: Agent | None) -> int:
    """The end of the sentence, or the place where another request begins within it."""
    end = sentence_end(words, start)
    clause = words[start : min(end, start + _LONGEST_CLAUSE)]
    opening = len(clause) - len(without_openers(clause))
    dictated = find(clause, ":", "dass")
    if dictated is not None and not _read(clause[: dictated + 2], (), last):
        dictated = None
    cuts = [n for n in range(opening + 1, dictated or len(clause)) if _may_open(clause, n)]
    for cut in cuts[:_MOST_CUTS]:
        agent = next((r.agent for r in _read(clause[:cut], (), last)), last)
        if _read(clause[cut:], clause[:cut], agent):
            return start + cut
    return end


def _may_open(clause: Words, place: int) -> bool:
    word, previous = clause[place], clause[place - 1]
    if previous.among("subjects") or previous.key in ("du", "zu"):
        return False
    if is_time_only(without_openers(clause[:place])):
        return False
    is_afterthought = word.key == "bitte" and has(clause[:place], "finite")
    if is_afterthought and [w.key in INFINITIVES for w in trimmed(clause[place:])] == [True]:
        return not polite_frame(without_openers(clause))
    if [w.key for w in clause[place : place + 3]] == ["erinnerst", "du", "mich"]:
        return has(clause[:place], "finite")
    if word.among("distinct") or phrase_at(clause, "polite", place) == 2:
        return True
    if not (previous.among("boundaries") or previous.key == ":"):
        return False
    said = without_openers(clause[place:])
    if not said:
        return False
    left = trimmed(clause[: place - 1])
    is_closed = bool(left) and (left[-1].key in INFINITIVES or left[-1].key in _CLOSES_VERB)
    opens = is_imperative(said) or said[0].among("questions", "conduct", "manner", "address")
    is_framed = any(phrase_at(said, name) for name in ("from_now", "wish", "when", "polite"))
    is_topic = keys_of(left) & {"erinner", "erinnere", "erinnern"} and previous.key == ","
    return (
        opens
        or is_framed
        or said[0].key in ("sei", "hoer")
        or (is_closed and not is_topic and previous.key == "und")
        or (previous.key == "," and not is_topic and _is_infinitive_order(without_openers(left)))
    )


def _is_infinitive_order(words: Words) -> bool:
    """ "Chor löschen" is complete, so another order may follow its comma."""
    if not words or is_imperative(words) or polite_frame(words) or words[-1].key not in INFINITIVES:
        return False
    command = read_command(words)
    return command is not None and command.sense in ("remove", "cancel", "move", "advance", "enter")


def _read(clause: Words, before: Words, last: Agent | None) -> list[Request]:
    words = without_openers(clause)
    if not words:
        return []
    command = read_command(words)
    standing = read_persona(words) or (
        None if command and command.sense in ("remind", "alert") else read_rule(words)
    )
    requests = dispatch(command, before, last) if command else []
    end = words[-1].end
    if standing and (not requests or requests[0].beilaeufig or requests[0].action == "read"):
        requests = [standing]
    elif command and requests:
        end = command.end
        requests = [replace(request, ausdruck=command.verb.lemma) for request in requests]
    elif question := read_question(words):
        requests = [question]
    else:
        requests = read_heading(words)
    alone = dispatch(command, (), last) if command and before else None
    leans_back = alone is not None and [replace(r, ausdruck=None) for r in requests] != alone
    start = before[0].start if leans_back and not standing else clause[0].start
    return [replace(request, start=start, end=end) for request in requests]


def _dictation_end(words: Words, start: int, end: int, request: Request) -> int:
    """Dictated text runs to the end of the message, and a dictated list over its lines."""
    if request.agent not in ("notizen", "timeline") or find(words[start:end], ":") is None:
        return end
    is_open = not trimmed(words[start:end][(find(words[start:end], ":") or 0) :])
    if request.agent == "notizen" and not request.elemente:
        return len(words)
    while end < len(words) and words[end - 1].key in ("\n", ";") and (is_open or request.elemente):
        end = sentence_end(words, end)
    return end


def _joined(found: list[Request], requests: list[Request]) -> list[Request]:
    """ "… und erinner mich einen Tag vorher" belongs to the entry just ordered."""
    new = requests[0]
    if found and new.vorlauf and not new.target and found[-1].agent == "timeline":
        return [*found[:-1], replace(found[-1], vorlauf=new.vorlauf, end=new.end)]
    return [*found, *requests]
