"""The one reading of a turn's words, vetted."""

from novaberg_contracts.derivation import Derivation
from novaberg_contracts.fakten import FindNames
from novaberg_contracts.gateway import Recherche, TurnAdmitted
from novaberg_contracts.timeline import ReadTermine
from novaberg_mesh import ReadersFailed
from novaberg_sachlage.domain.beginning import request_for
from novaberg_sachlage.domain.reference.scan import scan
from novaberg_sachlage.domain.situation import Sachlage
from novaberg_sachlage.domain.validation import from_research, validate
from novaberg_sachlage.engines.port import deriving
from novaberg_sachlage.sources import Ctx, try_ask


async def derive(
    ctx: Ctx, eingang: TurnAdmitted, lage: Sachlage
) -> tuple[Derivation | None, tuple[str, ...]]:
    """The derivation, or None if no reader could read it, and the services that failed."""
    research = eingang.input if isinstance(eingang.input, Recherche) else None
    text = research.text if research else eingang.text
    if text is None:
        return Derivation(), ()
    known = await try_ask(ctx, FindNames(text=text))
    namen, failed = (known.names, ()) if known else ((), ("fakten",))
    request = request_for(text, eingang, lage, namen, ctx.at)
    is_for_model = ctx.model is not None and ctx.model.settings.reads and not research
    termine = await try_ask(ctx, ReadTermine(zone=eingang.zone)) if is_for_model else None
    try:
        reading = await ctx.read(deriving(termine.eigene if termine else ()), request)
    except ReadersFailed:
        ctx.loud("no reader could derive the turn")
        return None, failed
    vetted, unfounded = validate(reading.answer, request)
    if unfounded:
        ctx.loud("candidates without evidence were dropped", count=unfounded)
    derivation = from_research(vetted, research) if research else scan(vetted, text, namen)
    if derivation.antwort and derivation.antwort.art != "unklar":
        ctx.note("answered")
    return derivation, failed
