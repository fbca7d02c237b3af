"""What the commands on the event log do."""
