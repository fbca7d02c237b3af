"""The one place that decides what a request to forget covers."""
