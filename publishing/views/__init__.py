"""The pages and files that span subjects."""
