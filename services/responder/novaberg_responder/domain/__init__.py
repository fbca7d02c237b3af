"""What both engines share: the claim check, and all that code words itself."""
