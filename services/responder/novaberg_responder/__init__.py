"""Turns one briefing into German, and checks each sentence before the user sees it."""
