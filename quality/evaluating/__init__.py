"""Putting a labelled file to the real panel."""
