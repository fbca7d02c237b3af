"""The fact memory: entities, and durable statements about them."""
