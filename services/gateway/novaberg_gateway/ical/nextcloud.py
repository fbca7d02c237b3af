"""The birthdays that Nextcloud makes from its contacts."""

import re

from icalendar import Component

from novaberg_contracts.timeline import Entry, Person
from novaberg_german.birthdates import with_year

KIND, YEAR, NO_YEAR = (f"X-NEXTCLOUD-BC-{name}" for name in ("FIELD-TYPE", "YEAR", "UNKNOWN-YEAR"))
PROPERTIES = (KIND, YEAR, NO_YEAR)

# "🎂 Name (1958)" or, where its database cannot hold the cake, "Name (*1958)" and "Name *".
_NAME = re.compile(r"(?:🎂 ?)?(.*?)(?: \(\*?\d{4}\)| \*)?", re.DOTALL)


def as_celebration(entry: Entry, component: Component) -> Entry:
    """The entry as it is, unless Nextcloud has marked it."""
    kind, name = str(component.get(KIND, "")), _NAME.fullmatch(entry.titel)
    if kind == "ANNIVERSARY":
        return entry.model_copy(update={"typ": "jahrestag"})
    if kind != "BDAY" or not (name and name[1]):
        return entry
    # Its start is in 1970 for whoever is older, and for those without a year.
    year = str(component.get(YEAR, "")) if str(component.get(NO_YEAR, "0")) == "0" else ""
    birthday = {
        "typ": "geburtstag",
        "titel": f"Geburtstag von {name[1]}",
        "personen": (Person(name=name[1]),),
        "details": with_year(entry.details, int(year) if year.isdigit() else None),
    }
    return entry.model_copy(update=birthday)
