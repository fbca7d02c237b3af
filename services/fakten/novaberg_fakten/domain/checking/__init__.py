"""What a triple must pass before it may change anything."""
