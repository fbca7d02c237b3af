"""The language model of `--llm local`: fetched from its maker, and converted once."""
