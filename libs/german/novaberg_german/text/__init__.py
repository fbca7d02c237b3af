"""Words: their spelling, and how they are compared."""
