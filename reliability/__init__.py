"""Settings, addresses, the Celery app and the `reliability` command: wiring only."""
