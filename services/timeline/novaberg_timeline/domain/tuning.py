"""The timeline's tunable numbers."""

from datetime import timedelta

from novaberg_contracts import Value


class Tuning(Value):
    days_back: int = 3
    days_ahead: int = 14
    own_lines: int = 12
    event_lines: int = 5
    read_lines: int = 30
    choices: int = 9
    termin_length: timedelta = timedelta(minutes=60)
    conflict_horizon: timedelta = timedelta(days=90)
    reminder_lead: timedelta = timedelta(minutes=60)
    reminder_time: timedelta = timedelta(hours=8)
    reminder_late: timedelta = timedelta(days=7)
    reminders_at_once: int = 10
    title_length: int = 200
    details_length: int = 4000
