"""Linking the statements of one promise across pages."""
