"""The pages of official data."""
