"""What stored knowledge says to the user's questions."""
