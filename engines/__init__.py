"""Reading statements, writing tests, picking evidence and judging."""
