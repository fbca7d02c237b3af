"""The rules of an order: a form and what is stored in, a step out."""
