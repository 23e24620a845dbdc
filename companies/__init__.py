"""Subjects' rows in the lists of companies, and the disclosure findings that rest on them."""
