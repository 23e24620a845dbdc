"""What is on record about the outside world: the registry of sources, and official data."""
