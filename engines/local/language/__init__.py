"""Reading English with rules: words, verbs, clauses, names, dates and numbers."""
