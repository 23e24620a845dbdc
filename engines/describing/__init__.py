"""Describing claims and passages by word lists. Both engines share it, and it loads no model."""
