"""The numbers of the order procedure."""

from novaberg_contracts.base import Value


class Tuning(Value):
    question_seconds: int = 300
    trusted_count: int = 3
    """From this many confirmations on, an expression runs without a question."""
    focus_turns: int = 10
    """For how many turns "das" or "die Liste" means the item handled last."""
    descriptions: int = 3
    choices: int = 8
    notes_shown: int = 20
    name_length: int = 120
    note_length: int = 50_000
    note_elements: int = 1_000
    anweisung_length: int = 500
