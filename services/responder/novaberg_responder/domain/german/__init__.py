"""Grammar: articles, cases and verb forms for people, places, facts and times."""
