"""Births, ages and deaths, from the tagger's marks and spans."""
