"""Fitting the local engine's readers: `python -m training`."""
