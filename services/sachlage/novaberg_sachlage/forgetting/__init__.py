"""Carries out a request to forget: finds what is meant, then its copies, then orders it."""
