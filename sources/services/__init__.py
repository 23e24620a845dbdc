"""Clients for outside services. Each gives results, an empty list, or an exception."""
