"""The properties that outlast a conversation."""
