"""The one exception to append-only: taking text out of every place that holds it."""
