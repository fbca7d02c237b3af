"""Notes, and orders about them, in words."""

from collections.abc import Sequence

from novaberg_auftraege.domain.keys import is_list
from novaberg_auftraege.domain.wording import in_full, lines, listed, quoted, say, speaks_english
from novaberg_contracts.auftraege import Item, OrderForm

_OPENING_WORDS = 20


def called(name: str, *, a_list: bool = False) -> str:
    """A feminine noun phrase without its article, whatever the name's own gender."""
    if name.lower().endswith(("liste", "notiz")) and " " not in name:
        return name[:1].upper() + name[1:]
    if name.lower().startswith("liste ") or (speaks_english() and name.lower().endswith(" list")):
        return quoted(name)
    return say("notizen.liste" if a_list else "notizen.notiz", name=quoted(name))


def label(note: Item) -> str:
    return called(note.name, a_list=is_list(note))


def things(elemente: Sequence[str]) -> str:
    """A lone word is a noun, however it was typed."""
    return listed(e.capitalize() if e.isalpha() and e.islower() else e for e in elemente)


def content_of(note: Item) -> str:
    return things(note.elemente) if note.elemente else note.text


def ordered_content(form: OrderForm) -> str:
    return things(form.elemente) if form.elemente else quoted(form.text or "")


def action_phrase(form: OrderForm, name: str) -> str:
    """As it ends "Soll ich …"."""
    has_content = form.action == "create" and (form.elemente or form.text)
    wording = "create_mit" if has_content else form.action
    wording = "ersetzen" if form.action == "update" and form.statt else wording
    wording = "alles_ausser" if form.action == "clear_content" and form.elemente else wording
    wording = (
        "update_offen" if wording == "update" and not (form.text or form.elemente) else wording
    )
    inhalt, neu = ordered_content(form), quoted(form.name or "…")
    return say(
        f"notizen.tun.{wording}", name=name, inhalt=inhalt, neu=neu, alt=quoted(form.statt or "")
    )


def reading_out(note: Item) -> str:
    name = label(note)
    if note.elemente:
        return say("notizen.zeigen_liste", name=name, inhalt=things(note.elemente))
    if note.text:
        wording = "zeigen_ohne_name" if _is_named_by_content(note) else "zeigen_text"
        return say(f"notizen.{wording}", name=name, inhalt=in_full(note.text))
    return say("notizen.leer", name=name)


def opening(note: Item) -> str:
    words = (", ".join(note.elemente) or note.text).split()
    cut = " …" if len(words) > _OPENING_WORDS else ""
    return " ".join(words[:_OPENING_WORDS]) + cut or say("notizen.zeile_leer")


def overview(notes: Sequence[Item], total: int) -> str:
    if not notes:
        return say("notizen.keine")
    return lines(say("notizen.alle"), map(_row, notes), total - len(notes))


def _row(note: Item) -> str:
    wording = "zeile_ohne_name" if _is_named_by_content(note) else "zeile"
    return say(f"notizen.{wording}", name=note.name, anfang=opening(note))


def _is_named_by_content(note: Item) -> bool:
    return opening(note).casefold().startswith(note.name.casefold())
