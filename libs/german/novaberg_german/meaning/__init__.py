"""The embedded reader of the Sachlage: maps clauses to meaning through the tables in `data/`."""

from novaberg_german.meaning.derivation import derive

__all__ = ["derive"]
