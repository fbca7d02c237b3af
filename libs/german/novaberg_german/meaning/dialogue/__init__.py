"""What only makes sense after the message or the question before it."""
