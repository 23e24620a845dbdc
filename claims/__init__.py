"""Documents, claims, and the findings about them, which can be added to but not changed."""
