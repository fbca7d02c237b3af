"""Shows what an edit would have forgotten."""

from novaberg_contracts.forgetting_preview import PreviewForgetting, WordsGoing, WouldGo
from novaberg_german.forgetting.pieces import tidied
from novaberg_mesh import View
from novaberg_sachlage.domain.forgetting.accounts import counts
from novaberg_sachlage.domain.situation import Sachlage
from novaberg_sachlage.domain.tuning import Tuning
from novaberg_sachlage.forgetting.finding import meant_by_edit
from novaberg_sachlage.forgetting.scoping import scope_of_verdict
from novaberg_sachlage.forgetting.stores import Stores

_MOST_SHOWN = 50


async def preview(query: PreviewForgetting, view: View[Sachlage, Tuning]) -> WouldGo:
    stores = Stores(view, turn=(await view.state()).closing.turn + 1)
    verdict = await meant_by_edit(query.edit, stores)
    scope = await scope_of_verdict(verdict, stores)
    geht, bleibt = counts(scope, verdict.spared)
    saetze = [
        WordsGoing(turn=part.turn, at=message.at, text=tidied(message.words(part)))
        for part in scope.forgotten.messages
        if (message := stores.messages.get(part.turn))
    ]
    return WouldGo(
        geht=geht,
        bleibt=bleibt,
        saetze=tuple(saetze[-_MOST_SHOWN:]),
        fakten=(*scope.forgotten.facts, *scope.forgotten.drawn)[: 4 * _MOST_SHOWN],
        dinge=scope.lines[:_MOST_SHOWN],
    )
