"""The method in words and figures, taken from the running code, and kept for each version."""
