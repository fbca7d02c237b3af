"""Orders for notes, the calendar, directives and the character."""
