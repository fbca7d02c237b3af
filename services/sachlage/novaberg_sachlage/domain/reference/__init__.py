"""Who and what is meant, and which objects are in play."""
