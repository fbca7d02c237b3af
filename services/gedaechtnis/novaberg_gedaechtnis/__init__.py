"""Episodic memory, short-term and long-term, and the profiles distilled from it."""
