"""Perception: how an utterance feels, what it wants, and how much it deserves remembering."""
