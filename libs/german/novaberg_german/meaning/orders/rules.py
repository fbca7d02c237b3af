"""Standing rules on what she must or must not do."""

from dataclasses import replace
from functools import partial

from novaberg_german.meaning.orders.commands import Command, without_openers
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.words import (
    QUOTED,
    Words,
    capitalised,
    content,
    dictation,
    find,
    has,
    keys_of,
    phrase_at,
    trimmed,
    verbatim,
    without_phrases,
)
from novaberg_german.questioning import allows_questions

rule = partial(Request, "direktiven")
_MODALS = ("sollst", "darfst", "kannst", "musst", "brauchst", "wirst", "koenntest", "wuerdest")
_NO_TOPIC = ("dass", "gilt", "du", *_MODALS)
_ASIDES = ("das", "es", "sonst", "weil", "ja", "ok", "okay", "danke")


def read_rule_command(command: Command) -> Request | None:
    """A command that names a rule: "Lösch die Regel mit den Emojis"."""
    body = command.body
    head = next(
        (n for n, w in enumerate(body) if w.among("rules") or w.key.endswith("regel")), None
    )
    if head is None:
        return _let_go(command)
    words = [*body, *command.dictated]
    if command.sense in ("show", "tell", "call"):
        is_hers = has(body[:head], "possessives", "everything") or not trimmed(body[head + 1 :])
        return rule("read") if is_hers else None
    if command.sense in ("remove", "forget") or command.verb.particle in ("weg", "raus"):
        return rule("delete", target=_topic(words), alle=has(body, "everything"))
    if command.sense == "restore":
        return rule("reactivate", target=_topic(words))
    if command.sense in ("change", "swap"):
        middle = None if command.dictated else find(body, "zu", "in", "durch", "auf")
        new = dictation(command.dictated) or (middle and content(trimmed(body[middle + 1 :])))
        return rule("update", target=_topic(body[:middle]), text=capitalised(new or "") or None)
    if command.dictated and command.sense in ("make", "keep", "jot", "add"):
        return rule("create", text=capitalised(dictation(command.dictated)).rstrip("."))
    return None


def _let_go(command: Command) -> Request | None:
    """ "Vergiss das mit den Emojis" lifts a rule, if there is one about them."""
    said = trimmed(command.body)
    if command.sense != "forget" or [word.key for word in said[:2]] != ["das", "mit"]:
        return None
    topic = _topic(said[2:])
    return rule("delete", target=topic, beilaeufig=True) if topic else None


def _topic(words: Words) -> str | None:
    kept = [word for word in words if not word.among("rules") and word.key not in _NO_TOPIC]
    return verbatim(trimmed(kept, "articles", "possessives", "prepositions", "everything")) or None


def read_rule(words: Words) -> Request | None:
    """A rule given, lifted or asked for, in words that name no container."""
    plain = without_phrases(words, "from_now")
    said, from_now = _without_aside(without_openers(plain)), len(plain) < len(words)
    keys = keys_of(said)
    if has(words, "rules"):
        return _about_rules(words)
    if len(said) < 2 or said[-1].key == "vergessen":
        return None
    is_modal = "du" in keys_of(said[:2]) and find(said[:2], *_MODALS) is not None
    if is_modal and "wieder" in keys and "nie" not in keys and not keys & {"koenntest", "mal"}:
        return rule("delete", target=verbatim(said[2:]), beilaeufig="darfst" not in keys)
    if "wieder" in keys and keys & {"erlaubt", "ok", "okay"} and has(said, "talk"):
        return rule("delete", target=verbatim(said[: find(said, "wieder")]), beilaeufig=True)
    if is_modal and keys & {"musst", "brauchst"} and "mehr" in keys:
        return rule("delete", target=verbatim(said[2:]), beilaeufig=True)
    if not _is_rule(_as_du(said), from_now):
        return None
    is_a_name = said[0].key in ("nenn", "nenne") and not (from_now or has(said, "negations"))
    return rule("create", text=_worded(said), yields=is_a_name)


def rule_on_questions(words: Words) -> Request | None:
    """For a segment that the tagger is sure is a rule. The wish is put in too many ways to list."""
    said = _without_aside(without_openers(without_phrases(words, "from_now")))
    is_lasting = len(said) > 1 and not has(said, "one_off", "rules")
    if not is_lasting or allows_questions(verbatim(said)) is None:
        return None
    return rule("create", text=_worded(said))


def _as_du(said: Words) -> Words:
    """ "Siezen Sie mich" and "Sie sollen …" are judged like their familiar forms."""
    first, second, *rest = said
    if second.key == "sie" and first.key.endswith("en") and not first.among("finite"):
        return [replace(first, key=first.key.removesuffix("n")), *rest]
    if first.key == "sie" and second.key == "sollen" and keys_of(rest) & {"mich", "mir"}:
        return [replace(first, key="du"), replace(second, key="sollst"), *rest]
    return said


def _about_rules(words: Words) -> Request | None:
    keys = keys_of(words)
    if has(trimmed(words)[-2:-1], "spare") and has(trimmed(words)[-1:], "outward"):
        return rule("delete", target=_topic(trimmed(words)[:-2]), beilaeufig=True)
    if words[0].key in ("neue", "regel") and (colon := find(words[:3], ":")) is not None:
        return rule("create", text=capitalised(content(trimmed(words[colon + 1 :]))))
    if keys & {"gilt", "gelten"} and not words[0].among("questions"):
        topic = _topic([word for word in words if word.key not in ("nicht", "mehr", "soll")])
        if "wieder" in keys:
            return rule("reactivate", target=topic, beilaeufig=True)
        return rule("delete", target=topic, beilaeufig=True) if "mehr" in keys else None
    is_hers = keys & {"du", "dir", "dich", "deine", "aktiv", "wir"} or len(trimmed(words)) <= 4
    is_question = words[0].among("questions") or words[0].key in ("hast", "gibt", "habe")
    return rule("read") if is_question and is_hers else None


def _is_rule(said: Words, from_now: bool) -> bool:
    first, keys = said[0], keys_of(said)
    never_again = "mehr" in keys and has(said, "negations")
    lasting = from_now or never_again or has(said, "always")
    about_talk = has(said, "talk") or bool(keys & {"mich", "mir", "dich", QUOTED})
    if (has(said, "one_off") and not lasting) or has(said[1:2], "subjects"):
        return False
    if first.key in ("hoer", "hoere") or (keys & {"aufhoeren", "aufhoerst"} and "du" in keys):
        return about_talk and bool(keys & {"auf", "aufhoeren", "aufhoerst"}) and len(said) > 4
    if first.among("address") or (first.key in ("nenn", "nenne") and "mich" in keys):
        return True
    if first.among("manner") or (first.among("conduct") and about_talk):
        is_less = keys & {"keine", "kein", "keinen", "weniger"} or {"nicht", "viele"} <= keys
        return lasting or (has(said, "talk") and bool(is_less))
    if first.among("speaking"):
        return from_now or (never_again and "ueber" in keys)
    if first.key in ("keine", "kein", "nie", "nur", "immer"):
        is_fragment = not has(said[: find(said, "dass", "wenn")], "subjects", "finite")
        is_plea = first.key == "keine" and said[-1].key == "bitte"
        is_standing = from_now or never_again or is_plea or "wieder" in keys
        return is_fragment and has(said, "talk") and is_standing
    if phrase_at(said, "wish") and "du" in keys_of(said[2:7]):
        return lasting or (about_talk and (has(said, "negations") or _addresses(keys)))
    if phrase_at(said, "need"):
        is_of_her = keys & {"dir", "emojis", "smileys", "ratschlaege", "gegenfragen"}
        return bool(keys & {"gesiezt", "geduzt"} or (never_again and is_of_her))
    if "du" in keys_of(said[:2]) and not keys & {"bist", "hast", "warst", "weisst"}:
        if keys & {"sollst", "darfst"}:
            return lasting or (about_talk and has(said, "negations")) or _addresses(keys)
        is_plea = find(said[:2], *_MODALS) is not None
        return from_now or (is_plea and (_addresses(keys) or (lasting and has(said, "talk"))))
    return False


def _addresses(keys: set[str]) -> bool:
    return bool(keys & {"duzen", "siezen", "duzt", "siezt"})


def _without_aside(words: Words) -> Words:
    """Without "…, das nervt"."""
    for place in range(2, len(words)):
        rest = words[place:]
        is_marked = words[place - 1].key == "," and not has(rest[:1], "articles")
        is_clause = has(rest[1:2], "finite", "subjects") or len(rest) == 1
        if rest[0].key in _ASIDES and words[place - 1].key != "wieder" and (is_marked or is_clause):
            words = words[:place]
            break
    while words and words[-1].is_mark:
        words = words[:-1]
    return words


def _worded(said: Words) -> str:
    words = [word for word in said if word.key not in ("bitte", "mal", "doch", "einfach")]
    if len(words) > 2 and words[1].key == "du":
        verb = "sollst" if words[0].key in _MODALS else words[0].text.lower()
        return f"Du {verb} {verbatim(words[2:])}"
    return capitalised(verbatim(words))
