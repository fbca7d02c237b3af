"""Whom and what the words of a message mean."""
