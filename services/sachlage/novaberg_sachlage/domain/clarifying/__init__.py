"""What is still open, what she asks about it, and what an answer sets in motion."""
