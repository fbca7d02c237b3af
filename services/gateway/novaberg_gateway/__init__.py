"""Users, the transcript, the order of turns, and every outside interface."""
