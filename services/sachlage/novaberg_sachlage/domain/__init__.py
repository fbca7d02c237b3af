"""The rules of the Sachlage: state and input in, state and orders out."""
