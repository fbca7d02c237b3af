"""The stored facts as readers see them."""
