"""Hears a request to take back what she has just done."""
