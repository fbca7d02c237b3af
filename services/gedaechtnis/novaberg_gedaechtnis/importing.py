"""Cuts imported texts into passages."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID, uuid5

from novaberg_contracts import Event
from novaberg_contracts.gedaechtnis import Episode, EpisodeNoted, EpisodesImported
from novaberg_contracts.imports import (
    Contact,
    ImportedText,
    ImportedTexts,
    ReadImported,
    TextsCut,
    TextsOrdered,
)
from novaberg_gedaechtnis.domain.imported import card_cuts, gist
from novaberg_gedaechtnis.domain.passages import Cut, cut
from novaberg_gedaechtnis.remembering import MemoryContext
from novaberg_gedaechtnis.store.vectors import packed
from novaberg_german.segments import tag
from novaberg_models.encoder import encode

_THREADS = 2
_PASSAGES_AN_EVENT = 100


async def cut_texts(order: TextsOrdered, ctx: MemoryContext) -> list[Event]:
    part = await ctx.ask(ReadImported(first=order.part.first, last=order.part.last))
    contacts = {contact.turn: contact for contact in order.part.kontakte}
    seed = ctx.new_id()

    def read(texts: Sequence[ImportedText]) -> list[EpisodeNoted]:
        return [
            _noted(passage, text, uuid5(seed, f"{text.turn} {place}"))
            for text in texts
            for place, passage in enumerate(_cuts(text, contacts.get(text.turn), part))
        ]

    shares = (asyncio.to_thread(read, part.texts[n::_THREADS]) for n in range(_THREADS))
    noted = [event for share in await asyncio.gather(*shares) for event in share]
    starts = range(0, len(noted), _PASSAGES_AN_EVENT)
    groups = (tuple(noted[start : start + _PASSAGES_AN_EVENT]) for start in starts)
    return [*(EpisodesImported(noted=group) for group in groups), TextsCut()]


def _cuts(text: ImportedText, contact: Contact | None, part: ImportedTexts) -> list[Cut]:
    if contact:
        return list(card_cuts(text.text, contact))
    return [
        replace(each, telling=each.telling.model_copy(update={"quelle": part.quelle}))
        for each in cut(text.text, tag(text.text), text.at, part.zone)
    ]


def _noted(passage: Cut, text: ImportedText, passage_id: UUID) -> EpisodeNoted:
    episode = Episode(
        id=passage_id,
        turn=text.turn,
        gesagt=text.at,
        beobachter="user",
        inhalt=passage.text,
        zeit=passage.zeit,
        telling=passage.telling,
    )
    embedding = packed(encode([gist(passage)])[0])
    return EpisodeNoted(episode=episode, embedding=embedding, salienz_eingang=0, verfaellt=text.at)
