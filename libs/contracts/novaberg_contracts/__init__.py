"""The events, queries and canon values that the services share."""
