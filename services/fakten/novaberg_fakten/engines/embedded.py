"""The Sachlage has parsed the message already, and each candidate carries its triples."""

from novaberg_fakten.engines.port import Classification, Found, Request


def classify(request: Request) -> Classification:
    return Classification(
        tripel=tuple(
            Found(kandidat=place, tripel=tripel)
            for place, kandidat in enumerate(request.kandidaten)
            for tripel in kandidat.tripel
        )
    )
