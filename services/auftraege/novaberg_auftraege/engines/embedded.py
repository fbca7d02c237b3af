"""An order is what its route carries, fitted to what is stored."""

from collections.abc import Sequence

from novaberg_auftraege.domain.readings import ClassifyRequest, RewriteRequest, Rewritten
from novaberg_auftraege.domain.state import VerbMapping
from novaberg_auftraege.domain.steps import changed
from novaberg_auftraege.engines.traits import with_trait_changed
from novaberg_contracts.auftraege import Classification, OrderForm
from novaberg_german.text.names import fold

_SAME_SHAPE = {"notizen": {"delete", "clear_content"}, "timeline": {"delete", "reschedule"}}


def fit_orders(asked: ClassifyRequest) -> list[Classification]:
    return [_fitted(read, asked) for read in asked.route.orders]


def rewrite(_: RewriteRequest) -> Rewritten:
    """Free rewriting needs a language model. With no text, the user is asked for it."""
    return Rewritten(text="")


def _fitted(read: Classification, asked: ClassifyRequest) -> Classification:
    form = _as_taught(read.form, asked.hints)
    if (form.agent, form.action) == ("charakter", "update"):
        form = with_trait_changed(
            changed(form, statt=None), form.anweisung, form.statt, asked.items
        )
    what = form.normalisiert.partition(": ")[2] or form.agent
    return changed(read, form=changed(form, normalisiert=f"{form.action}: {what}"))


def _as_taught(form: OrderForm, hints: Sequence[VerbMapping]) -> OrderForm:
    """Where the construction allows two actions, the user's own use of the verb decides."""
    taught = {hint.action for hint in hints if hint.ausdruck == fold(form.ausdruck or "")}
    if len(taught) != 1 or (form.kalender and form.kalender.zeitausdruck):
        return form
    (action,) = taught
    if not {action, form.action} <= _SAME_SHAPE.get(form.agent, set()):
        return form
    kalender = form.kalender and changed(form.kalender, action=action)
    return changed(form, action=action, kalender=kalender)
