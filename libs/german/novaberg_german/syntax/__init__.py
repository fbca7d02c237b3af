"""Reads chat German into clauses: predicate, roles, tense, mood, negation, question, quotation."""

from novaberg_german.syntax.model import load_parser
from novaberg_german.syntax.reader import read_clauses

__all__ = ["load_parser", "read_clauses"]
