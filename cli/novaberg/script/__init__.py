"""Reading a written conversation, and playing it."""
