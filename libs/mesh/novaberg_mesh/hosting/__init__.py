"""Services in a process: starting them, and connecting them to the broker."""
