"""The formulas: pure functions from labels and texts to moods and instructions."""
