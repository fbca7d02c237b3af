"""Reads German: words, clauses, times, and what a message means."""
