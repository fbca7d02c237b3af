"""Every version of every note, directive and description."""
