"""The engine that needs no key: rules and small open models, run on this machine."""
