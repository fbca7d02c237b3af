"""Who is who: names, types and links, and when two entities are one."""
