"""What a clause states."""
