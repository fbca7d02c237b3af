"""Everything that has a date: entries, other people's events, and reminders."""
