"""Reads what a German chat message asks to have done with notes, calendar, rules and character.

Text becomes words (`words`), words become a verb with its particle and complements (`commands`),
and one reader for each agent maps that to a `Request`. It needs no parser, and in doubt reads none.
"""

from novaberg_language.requests.forms import occurs
from novaberg_language.requests.lists import enumeration, split_elements
from novaberg_language.requests.nouns import with_capitals
from novaberg_language.requests.pointing import with_earlier_content
from novaberg_language.requests.reader import read_requests
from novaberg_language.requests.request import Request
from novaberg_language.requests.schedule import time_alone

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
