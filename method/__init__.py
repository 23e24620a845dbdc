"""The rules of the method, as pure functions and frozen data: no Django, network or clock."""
