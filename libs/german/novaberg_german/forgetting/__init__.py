"""What a request to forget points at, and which words carry that."""
