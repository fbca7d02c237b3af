"""Perception by small trained heads on the sentence encoder."""
