"""The one exception to append-only: taking text out of every place that holds it."""

from django.dispatch import Signal

# Sent inside the erasure's transaction, with the ids of the `claims` whose texts may have changed.
claims_erased = Signal()
