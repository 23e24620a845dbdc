"""Judging a claim when it, or its evidence, is in a language other than English."""
