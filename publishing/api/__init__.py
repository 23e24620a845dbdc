"""Version 1 of the API. Only what `schemas` and each route's own models name can leave it."""
