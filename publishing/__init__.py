"""The record in other people's tools: the API, feeds, exports and search."""
