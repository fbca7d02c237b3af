"""Calendar files for tests."""

from pathlib import Path

WEEK = (Path(__file__).parents[1] / "doors" / "calendars" / "week.ics").read_bytes()


def event(*lines, uid="one", title="Probe"):
    return "\r\n".join(("BEGIN:VEVENT", f"UID:{uid}", f"SUMMARY:{title}", *lines, "END:VEVENT"))


def calendar(*components):
    return "\r\n".join(
        ("BEGIN:VCALENDAR", "VERSION:2.0", *components, "END:VCALENDAR\r\n")
    ).encode()
