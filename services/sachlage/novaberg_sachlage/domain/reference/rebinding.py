"""Redoing a binding that the user corrects: "nein, die andere Mira"."""

from dataclasses import replace

from novaberg_contracts.triples import Mention
from novaberg_sachlage.domain.clarifying.answers import resume
from novaberg_sachlage.domain.clarifying.cases import open_case
from novaberg_sachlage.domain.reference.binding import Resolution, bare
from novaberg_sachlage.domain.reference.mentions import mentions_in, pinned, rewrite, same_reference
from novaberg_sachlage.domain.reference.objects import with_objects
from novaberg_sachlage.domain.reference.options import which_one
from novaberg_sachlage.domain.situation import Case, Objekt
from novaberg_sachlage.domain.turn import Turn


def rebind(turn: Turn, resolution: Resolution) -> Turn:
    said = turn.derivation
    asked_about = (f.subjekt for f in said.fragen if f.subjekt and f.subjekt.andere)
    corrected = said.umbinden or next(asked_about, None)
    if corrected is None or corrected.name is None:
        return turn
    name = bare(corrected)
    namesakes = {match.entity.id: match for match in resolution.of(name)}
    wrong = next(
        (o.entity for o in turn.lage.objekte if o.entity and o.entity.id in namesakes), None
    )
    if wrong is None or len(namesakes) < 2:
        return turn
    others = [match for match in namesakes.values() if match.entity.id != wrong.id]

    def unbind(mention: Mention) -> Mention:
        is_meant = mention.entity_id == wrong.id or same_reference(mention, name)
        return name if is_meant else mention

    # Only a correction with no question of its own moves what was just written to the other one.
    moved = tuple(
        c.model_copy(update={"bitte": "korrigieren"})
        for c in turn.lage.geschrieben
        if not said.fragen and c.subjekt.entity_id == wrong.id
    )
    if moved:
        written = rewrite(moved, lambda m: pinned(m, wrong.id) if unbind(m) == name else m)
        undo = {"modus": "korrektur", "verneint": True}
        turn = turn.with_fact_order(
            tripel=tuple(t.model_copy(update=undo) for c in written for t in c.tripel)
        )
    earlier = () if moved else turn.lage.fragen
    fragen = said.fragen or tuple(f for f in earlier if name in map(unbind, mentions_in(f)))
    case = Case(
        frage=which_one(name, others),
        kandidaten=rewrite((*moved, *(c for c in said.kandidaten if not c.bitte)), unbind),
        fragen=rewrite(fragen, unbind),
        noetig=True,
    )
    turn = turn.with_derivation(objekte=(), kandidaten=(), fragen=(), umbinden=None)
    if len(others) > 1:
        return replace(turn, lage=open_case(turn.lage, name, case))
    objekt = Objekt(key=f"{turn.number}.andere", mention=name, zuletzt_akut=turn.lage.nachrichten)
    turn = replace(turn, lage=with_objects(turn.lage, (objekt, *turn.lage.objekte)))
    return resume(turn, objekt, case, others[0])
