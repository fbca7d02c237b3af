"""Which turn a request to undo means, and what came of it."""
