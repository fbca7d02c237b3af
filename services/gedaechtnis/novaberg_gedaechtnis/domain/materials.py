"""Picks what each profile is distilled from: only its subject's own words and memories."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from novaberg_contracts.gateway import Transcript
from novaberg_contracts.gedaechtnis import Beobachter, Material
from novaberg_gedaechtnis.domain.long_term import Node
from novaberg_gedaechtnis.domain.salience import curve
from novaberg_gedaechtnis.domain.short_term import Entry
from novaberg_gedaechtnis.domain.tuning import Tuning

RECENT_ENTRIES = 20
HEAVIEST_NODES = 50
HALF_LIFE = timedelta(days=1.7)


def materials_of(
    beobachter: Beobachter,
    name: str | None,
    transcript: Transcript,
    entries: Sequence[Entry],
    nodes: Sequence[Node],
    at: datetime,
    tuning: Tuning,
) -> list[Material]:
    """`nodes` come heaviest first. A profile with nothing to go on is left out."""

    def weight(entry: Entry) -> float:
        return float(
            curve(entry.salience(tuning)) * 0.5 ** ((at - entry.episode.gesagt) / HALF_LIFE)
        )

    ranked = sorted((e for e in entries if e.episode.themen), key=weight, reverse=True)
    recent = tuple(entry.episode for entry in ranked[:RECENT_ENTRIES])
    lasting = tuple(node.episode for node in nodes[:HEAVIEST_NODES])
    sides = {
        e.turn: e.text if beobachter == "user" else e.reply for e in transcript.exchanges if e.text
    }
    inputs = {
        "kern": (lasting, tuple(reversed(sides.values()))),
        "adaptiv": (recent, ()),
        "intentions_profil": (lasting, ()),
        "emotions_profil": (tuple(e for e in lasting if e.labels.emotion != "neutral"), ()),
        "beziehungsprofil": (
            recent,
            tuple(sides[t] for t in dict.fromkeys(e.turn for e in recent) if t in sides),
        ),
    }
    # The user's gender is never guessed.
    genus = transcript.character.genus if beobachter == "assistant" else None
    return [
        Material(
            beobachter=beobachter,
            profil=profil,
            name=name,
            genus=genus,
            episodes=episodes,
            texte=texte,
            at=at,
        )
        for profil, (episodes, texte) in inputs.items()
        if episodes or texte
    ]
