"""The readers that translate a request into its agent's form."""
