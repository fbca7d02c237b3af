"""The readers that judge whether a statement is someone's life event."""
