"""What the site does for itself each day, and what it tells people about their data."""
