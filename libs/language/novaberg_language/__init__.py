"""Reading German: the model client, clauses, the encoder, names and time expressions."""
