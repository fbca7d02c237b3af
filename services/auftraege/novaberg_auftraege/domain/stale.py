"""A note that is saved from an older version: both sides' changes count, or the save is refused."""

from collections.abc import Sequence

from novaberg_auftraege.domain.elements import as_elements, new_ones
from novaberg_auftraege.domain.steps import changed
from novaberg_contracts.auftraege import Item, OrderForm


def rebased(form: OrderForm, base: Item, current: Item) -> OrderForm | None:
    """The form as if it had been made from `current`. None if both changed the same text."""
    saved = changed(base, text=form.text or "", elemente=form.elemente)
    if (current.text, current.elemente) == (base.text, base.elemente):
        return form
    if saved.text == base.text and current.elemente and not current.text:
        # Adding to a text has made a list of it meanwhile.
        text, elemente = "", _merged(as_elements(base), as_elements(saved), current.elemente)
    elif base.text in (saved.text, current.text) or saved.text == current.text:
        text = current.text if saved.text == base.text else saved.text
        elemente = _merged(base.elemente, saved.elemente, current.elemente)
    else:
        return None
    action = "update" if text or elemente else "clear_content"
    return changed(form, action=action, text=text or None, elemente=elemente)


def _merged(base: Sequence[str], saved: Sequence[str], current: Sequence[str]) -> tuple[str, ...]:
    """In the order saved, without what the other side struck, and then what that added."""
    struck = set(base) - set(current)
    kept = [element for element in saved if element not in struck]
    return (*kept, *new_ones(kept, [element for element in current if element not in base]))
