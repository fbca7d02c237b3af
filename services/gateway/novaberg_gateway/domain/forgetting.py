"""Where something stands in the transcript, and what is left once it is forgotten."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from novaberg_contracts.forgetting import (
    Clue,
    Echoes,
    FindEchoes,
    Forgotten,
    Part,
    Replacement,
    Sighting,
    TranscriptCleaned,
)
from novaberg_contracts.gateway import Edit, Input
from novaberg_german.forgetting.cards import lines_alone, pieces_of_card, without_postcodes
from novaberg_german.forgetting.clues import holds, holds_any, name_clue
from novaberg_german.forgetting.echoes import Wording
from novaberg_german.forgetting.pieces import blanked, concerned, holding, pieces_of


@dataclass(frozen=True)
class Spoken:
    turn: int
    at: datetime
    text: str
    reply: str
    recalled: Sequence[str]
    is_card: bool = False


def sightings(turns: Iterable[Spoken], clues: Sequence[Clue]) -> Iterator[Sighting]:
    on_cards = without_postcodes(clues)
    for turn in turns:
        if turn.text and not clues:
            yield Sighting(part=Part(turn=turn.turn), at=turn.at)
        elif turn.is_card and holds_any(turn.text, clues):
            lines = pieces_of_card(turn.text)
            if hits := {n for n, line in enumerate(lines) if holds_any(line.text, on_cards)}:
                yield Sighting(
                    part=Part(turn=turn.turn, spans=lines_alone(lines, hits)), at=turn.at
                )
        elif holds_any(turn.text, clues):
            pieces = pieces_of(turn.text)
            if hits := holding(pieces, clues):
                yield Sighting(part=Part(turn=turn.turn, spans=concerned(pieces, hits)), at=turn.at)


def echoes(turns: Sequence[Spoken], query: FindEchoes, wording: Wording) -> Echoes:
    parts = {part.turn: part for part in query.parts}
    first = min(parts, default=0)
    replies: list[int] = []
    recalls: list[int] = []
    is_recalled: dict[str, bool] = {}
    for turn in (turn for turn in turns if turn.turn >= first or query.clues):
        for memory in turn.recalled:
            if memory not in is_recalled:
                is_recalled[memory] = wording.is_quoted_in(memory) or holds_any(memory, query.clues)
        came_to_mind = any(is_recalled[memory] for memory in turn.recalled)
        is_repeated = turn.turn >= first and wording.is_repeated_in(turn.reply)
        if is_repeated or holds_any(turn.reply, query.clues):
            replies.append(turn.turn)
        elif came_to_mind:
            (replies if wording.is_retold_in(turn.reply) else recalls).append(turn.turn)
    left = [_left_of(turn.text, parts.get(turn.turn)) for turn in turns]
    still_said = (name for name in query.names if any(holds(t, name_clue(name)) for t in left))
    return Echoes(replies=tuple(replies), recalls=tuple(recalls), still_said=tuple(still_said))


def cleaning(forgotten: Forgotten, texts: Mapping[int, str], turn: int) -> TranscriptCleaned:
    """The request keeps its words until its reply and report are out. It is withheld at once."""
    return TranscriptCleaned(
        emptied=tuple(each for each in forgotten.whole_turns if each != turn),
        replaced=tuple(
            Replacement(turn=part.turn, text=blanked(texts[part.turn], part.spans))
            for part in forgotten.messages
            if part.spans and part.turn in texts
        ),
        replies=forgotten.replies,
        recalls=forgotten.recalls,
    )


def forgotten_by(input: Input) -> tuple[UUID, ...]:
    """The entities that an edit of format 1 had forgotten."""
    triples = input.tripel if isinstance(input, Edit) else ()
    return tuple(t.subjekt.entity_id for t in triples if t.beziehung == "*" and t.subjekt.entity_id)


def _left_of(text: str, part: Part | None) -> str:
    if part is None:
        return text
    return blanked(text, part.spans) if part.spans else ""
