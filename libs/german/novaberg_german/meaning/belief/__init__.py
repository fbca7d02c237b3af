"""Whether a clause is meant as true, and sure enough to be stored."""
