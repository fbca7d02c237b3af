"""The models: encoder, ranker, tagger and the chat client, and their downloads."""
