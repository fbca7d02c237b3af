"""What a vetted claim does to the stored facts."""
