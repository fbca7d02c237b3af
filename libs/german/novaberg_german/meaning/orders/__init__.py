"""Reads what a German chat message asks to have done with notes, calendar, rules and character.

Text becomes words (`words`), words become a verb with its particle and complements (`commands`),
and one reader for each agent maps that to a `Request`. It needs no parser, and in doubt reads none.
"""

from novaberg_german.meaning.orders.forms import occurs
from novaberg_german.meaning.orders.lists import enumeration, split_elements
from novaberg_german.meaning.orders.nouns import with_capitals
from novaberg_german.meaning.orders.pointing import with_earlier_content
from novaberg_german.meaning.orders.reader import read_requests
from novaberg_german.meaning.orders.request import Request
from novaberg_german.meaning.orders.schedule import time_alone

__all__ = [
    "Request",
    "enumeration",
    "occurs",
    "read_requests",
    "split_elements",
    "time_alone",
    "with_capitals",
    "with_earlier_content",
]
