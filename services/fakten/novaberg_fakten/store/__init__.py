"""The tables, their projection, and the graphs that are read from them."""
