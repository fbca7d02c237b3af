"""The rules of the calendar, as pure functions."""
