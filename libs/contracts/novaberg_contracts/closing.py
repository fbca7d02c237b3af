"""A turn is settled when each of these has happened."""

from novaberg_contracts.gedaechtnis import GedaechtnisClosed
from novaberg_contracts.sachlage import SachlageClosed
from novaberg_contracts.timeline import TimelineClosed

CLOSING_EVENTS = (SachlageClosed, TimelineClosed, GedaechtnisClosed)
