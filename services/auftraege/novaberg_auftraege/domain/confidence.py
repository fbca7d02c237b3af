"""The cross-check of a classification by keywords and by what the user has taught her."""

from collections.abc import Sequence

from novaberg_auftraege.domain.lexicon import VOCABULARIES
from novaberg_auftraege.domain.state import Step, VerbMapping
from novaberg_auftraege.domain.steps import changed
from novaberg_contracts.auftraege import Agent, Konfidenz, Order, OrderForm
from novaberg_german.meaning.orders import occurs
from novaberg_german.text.names import fold

Verben = tuple[VerbMapping, ...]


def keywords(agent: Agent) -> list[tuple[str, str]]:
    """Each keyword with its action."""
    actions = VOCABULARIES[agent].items()
    return [(word.strip(), name) for name, listed in actions for word in listed.split(",")]


def hints(agent: Agent, text: str, verben: Verben, trusted: int) -> list[VerbMapping]:
    """What occurs in `text`. A keyword counts like a mapping that is trusted."""
    known = [
        VerbMapping(agent=agent, ausdruck=word, action=action, anzahl=trusted)
        for word, action in keywords(agent)
    ]
    known += [mapping for mapping in verben if mapping.agent == agent]
    return [mapping for mapping in known if occurs(mapping.ausdruck, text)]


def signal(form: OrderForm, passage: str) -> str:
    """The passage without its dictated content."""
    titel = form.kalender.titel if form.kalender else None
    said = fold(passage)
    for dictated in filter(None, (form.text, titel, *form.elemente)):
        head, found, tail = said.rpartition(fold(dictated))
        said = f"{head} {tail}" if found else said
    return said


def confidence(action: str, found: Sequence[VerbMapping], trusted: int) -> Konfidenz:
    agreeing = max((hint.anzahl for hint in found if hint.action == action), default=0)
    if agreeing:
        return "hoch" if agreeing >= trusted else "mittel"
    return "konflikt" if found else "niedrig"


def is_learnable(form: OrderForm, said: str) -> bool:
    ausdruck = fold(form.ausdruck or "")
    is_keyword = any(fold(word) == ausdruck for word, _ in keywords(form.agent))
    return bool(ausdruck) and not is_keyword and occurs(ausdruck, said)


def learnt(verben: Verben, step: Step) -> Verben:
    """A confirmed and verified write counts for its expression, and a plain no against it."""
    order, outcome = step.order, step.outcome
    if outcome is None or not order.lernen:
        return verben
    if outcome.geaendert and (order.bestaetigt or order.umgedeutet):
        return _counted(verben, order, 1)
    return _counted(verben, order, -1) if outcome.grund == "nutzer" else verben


def _counted(verben: Verben, order: Order, by: int) -> Verben:
    form = order.form
    action, ausdruck = order.gelesen or form.action, fold(form.ausdruck or "")
    old = next((m for m in verben if (m.agent, m.ausdruck) == (form.agent, ausdruck)), None)
    new = VerbMapping(agent=form.agent, ausdruck=ausdruck, action=action, anzahl=by)
    if old and (old.action == action or by < 0):
        new = changed(old, anzahl=old.anzahl + by)
    return (*(mapping for mapping in verben if mapping != old), *([new] if new.anzahl > 0 else []))
