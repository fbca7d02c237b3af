"""What a turn wrote, and taking it back."""
