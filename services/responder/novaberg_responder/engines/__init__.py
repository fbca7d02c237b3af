"""The two writers of a draft."""
