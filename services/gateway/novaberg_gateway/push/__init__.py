"""Reminders on the phone."""
