"""The form, and the private pages that it leads to."""
