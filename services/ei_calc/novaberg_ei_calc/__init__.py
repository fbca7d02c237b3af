"""How the user feels over time, and how Nova responds to it."""
