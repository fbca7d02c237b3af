"""What a turn has the other services write, and what they report."""
