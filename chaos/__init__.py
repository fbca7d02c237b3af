"""Runs the mesh as a cluster, injects faults while people talk to it, and checks the history."""
