"""Has a language model write the draft."""
