"""A service's schema in Postgres, and the mesh's own tables in it."""
