"""The two readers of a message."""
