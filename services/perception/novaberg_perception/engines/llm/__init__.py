"""Perception by a language model."""
