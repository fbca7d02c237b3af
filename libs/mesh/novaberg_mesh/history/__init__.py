"""Work on the log as a whole: reading, rebuilding, replaying and erasing."""
