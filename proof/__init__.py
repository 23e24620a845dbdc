"""The ledger's hashes and the checks on a bundle. It needs no Django, database or network."""
