"""Statistical claims about countries, read by rule and answered from a table, with no model."""
