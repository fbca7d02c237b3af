"""The running picture of a conversation, and the conductor of each turn."""
