"""What every service runs on: consuming, the outbox, joins, queries, health and logs."""
