"""The timeline's tables, their projection, and reads."""
