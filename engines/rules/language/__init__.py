"""Words, verbs, clauses, names, dates and numbers, with a folder of data for each language."""
