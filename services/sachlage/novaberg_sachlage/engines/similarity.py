"""Which names of properties mean the same, by the sentence encoder."""

from collections.abc import Sequence

from novaberg_models.encoder import encode


def synonyms(
    asked: Sequence[str], names: Sequence[str], threshold: float
) -> frozenset[tuple[str, str]]:
    """Each thing asked for with the name closest to it, if that is close enough."""
    cosines = encode(list(asked)) @ encode(list(names)).T
    return frozenset(
        (word, names[int(row.argmax())])
        for word, row in zip(asked, cosines, strict=True)
        if row.max() >= threshold
    )
