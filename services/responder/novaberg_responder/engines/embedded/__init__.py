"""Composes a draft from the phrasebook."""
