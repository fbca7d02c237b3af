"""From an input to its committed result."""
