"""Pure rules. They read a `Graph` and write to a `Draft`."""
