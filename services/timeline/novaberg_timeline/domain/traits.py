"""What each type of entry does."""

from dataclasses import dataclass

from novaberg_contracts.timeline import EntryType


@dataclass(frozen=True)
class Traits:
    binds: bool = False
    """It takes the user's time, and so is checked for conflicts."""
    own: bool = True
    """It is the user's: it reminds, and is checked for duplicates."""
    yearly: bool = False


TRAITS: dict[EntryType, Traits] = {
    "termin": Traits(binds=True),
    "deadline": Traits(binds=True),
    "geburtstag": Traits(yearly=True),
    "jahrestag": Traits(yearly=True),
    "erinnerung": Traits(),
    "ereignis": Traits(own=False),
    "erinnerungs_anker": Traits(own=False),
}
