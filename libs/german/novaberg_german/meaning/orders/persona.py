"""Lasting changes to who she is."""

from functools import partial

from novaberg_german.meaning.orders.commands import Command
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.words import (
    Words,
    find,
    has,
    keys_of,
    phrase_at,
    trimmed,
    verbatim,
    without_phrases,
)

persona = partial(Request, "charakter")
_ONLY = ("nur", "stattdessen")


def read_persona_command(command: Command) -> Request | None:
    """A command that names her character: "Vergiss deinen Charakter"."""
    body = command.body
    head = next((n for n, word in enumerate(body) if word.among("personas")), None)
    is_hers = any(word.key.startswith(("dein", "charakter")) for word in body)
    if head is None or not is_hers:
        return None
    about = [*body[head + 1 :], *command.dictated]
    topic = verbatim(trimmed(about, "prepositions", "articles")) or None
    if command.sense in ("show", "tell", "call"):
        return persona("read")
    if command.sense in ("remove", "forget") or "zurueck" in keys_of(about):
        is_all = topic in (None, "zurück") or has(body, "everything")
        return persona("delete_alle") if is_all else persona("delete", target=topic)
    if command.sense in ("change", "swap"):
        return persona("replace", text=topic)
    actions = {"join": "konsolidieren", "restore": "reactivate"}
    return persona(actions[command.sense], target=topic) if command.sense in actions else None


def read_persona(words: Words) -> Request | None:
    said = without_phrases(words, "from_now")
    from_now, keys = len(said) < len(words), keys_of(words)
    if _asks(words):
        return persona("read")
    if words[0].key == "zurueck" and has(words, "personas"):
        return persona("reactivate", target=verbatim(trimmed(words[1:], "prepositions")))
    if words[0].key == "vergiss" and {"dass", "du", "bist"} <= keys:
        return persona("delete", target=verbatim(trimmed(words[1:])), beilaeufig=True)
    traits = _traits([word for word in said if word.key not in ("bitte", "doch")], from_now)
    if not traits or has(traits, "one_off") or keys_of(traits) & {"rollenspiel", "wenn"}:
        return None
    if any(phrase_at(traits, "as_before", place) for place in range(len(traits))):
        return persona("delete_alle")
    if traits[0].key == "wieder":
        return persona("reactivate", target=verbatim(trimmed(traits)), beilaeufig=True)
    return _change(traits, from_now or "immer" in keys)


def _asks(words: Words) -> bool:
    keys = keys_of(words)
    if words[0].key in ("beschreib", "beschreibe"):
        return "dich" in keys or (has(words, "personas") and has(words, "possessives"))
    is_hers = keys & {"du", "dein", "deine", "dir"}
    return (
        words[0].among("questions")
        and has(words, "personas")
        and bool(is_hers)
        and "ich" not in keys_of(words[2:3])
    )


def _traits(said: Words, from_now: bool) -> Words:
    """What follows "sei" or "du bist", or stands in "kannst du … sein"."""
    said = said[next((n for n, w in enumerate(said) if not w.is_mark), 0) :]
    keys = [word.key for word in said]
    if keys[:1] in (["sei"], ["werde"], ["werd"]) and (keys[0] == "sei" or "wieder" in keys):
        return said[1:]
    if keys[:2] in (["verhalte", "dich"], ["verhalt", "dich"], ["benimm", "dich"]):
        return said[2:] if from_now else ()
    if sorted(keys[:2]) == ["bist", "du"]:
        is_lasting = from_now or (keys[2:3] == ["jetzt"] and has(said[3:4], "articles"))
        return said[2:] if is_lasting else ()
    frame = phrase_at(said, "polite") or phrase_at(said, "wish")
    verb = find(said, "sein", "bist", "waerst")
    if frame and verb and "du" in keys[:verb] and not trimmed(said[verb + 1 :]):
        return said[keys.index("du") + 1 if keys.index("du") >= frame else frame : verb]
    return ()


def _change(traits: Words, lasting: bool) -> Request | None:
    plain = (
        trimmed(traits, "degree")
        if not has(traits[:1], "articles") or has(traits[1:2], "degree")
        else traits
    )
    if less := phrase_at(plain, "less"):
        return persona("update", statt=verbatim(trimmed(plain[less:])) or None)
    if not plain or has(plain[:1], "negations") or "mir" in keys_of(traits[:1]):
        dropped = trimmed(plain[1:])
        return persona("update", statt=verbatim(dropped)) if lasting and dropped else None
    if plain[0].key in _ONLY and lasting:
        return persona("replace", text=verbatim(trimmed(plain[1:])))
    text = verbatim(trimmed([word for word in plain if word.key != "immer"]))
    is_comparative = plain[0].key.endswith("er") and not plain[0].among("no_traits", "possessives")
    if is_comparative or keys_of(traits[:3]) & {"auch", "mehr", "zusaetzlich", "ausserdem"}:
        return persona("update", text=text)
    kept = traits[next((n for n, w in enumerate(traits) if w.key not in ("jetzt", "immer")), 0) :]
    described = verbatim(kept).rstrip(".!? ")
    return persona("create", text=described) if lasting and described else None
