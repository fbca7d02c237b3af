"""One port, with a reader on a language model and an embedded one."""
