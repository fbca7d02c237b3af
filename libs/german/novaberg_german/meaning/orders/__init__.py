"""Reads what a German chat message asks to have done with notes, calendar, rules and character.

The tagger's segments become `parts`, the time grammar checks their times (`moments`), and one
module for each kind of order builds a `Request` from their spans. `forms` hands it to its agent.
"""

from novaberg_german.meaning.orders.containers import enumeration, split_elements
from novaberg_german.meaning.orders.context import preferred_in, swap_in
from novaberg_german.meaning.orders.forms import classified
from novaberg_german.meaning.orders.moments import time_alone
from novaberg_german.meaning.orders.nouns import with_capitals
from novaberg_german.meaning.orders.reader import read_requests
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.verbs import occurs

__all__ = [
    "Request",
    "classified",
    "enumeration",
    "occurs",
    "preferred_in",
    "read_requests",
    "split_elements",
    "swap_in",
    "time_alone",
    "with_capitals",
]
