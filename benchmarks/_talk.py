"""Messages for benchmarks. None comes twice, so no cache answers for the parser or the encoder."""

import itertools
import random
from collections.abc import Iterator

NAMES = """Mira Jonas Leyla Paul Greta Emil Sanja Oskar Nora Timo Ida Felix Clara Anton Marie Jakob
Lena David Sofia Lukas Hanna Moritz Julia Simon Laura Tobias Anna Florian Sarah Daniel""".split()  # noqa: SIM905
PLACES = """Erfurt Kiel Ulm Bonn Trier Gotha Aalen Fürth Wesel Plauen Jena Passau Worms Celle Emden
Hagen Mainz Essen Gera Weimar""".split()  # noqa: SIM905
PATTERNS = [
    "Mein Kollege {name} wohnt in {place}.",
    "Puh, die Fahrt mit {name} nach {place} war heute richtig anstrengend.",
    "Wohnt {name} noch in {place}?",
    "im juni zieht {name} von {place} nach hamburg",
    "Ich freue mich so, dass {name} mich in {place} besucht hat!",
    "Was weißt du über {name} aus {place}?",
]


def messages() -> Iterator[str]:
    """3,600 of them: facts, feelings, questions and life events, six about each person."""
    people = list(itertools.product(NAMES, PLACES))
    random.Random(0).shuffle(people)
    return (
        pattern.format(name=name, place=place) for name, place in people for pattern in PATTERNS
    )


_unused = messages()


def fresh(count: int) -> list[str]:
    """The next messages that this process has not used yet."""
    return list(itertools.islice(_unused, count))
