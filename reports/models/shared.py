"""What all workers share about the web. These rows can be deleted at any time."""

from django.db import models


class Host(models.Model):
    name = models.CharField(max_length=300, unique=True)
    next_turn = models.DateTimeField(db_index=True)
    held_until = models.DateTimeField(help_text="It asked us to stay away until then.")

    def __str__(self) -> str:
        return self.name


class CacheEntry(models.Model):
    """A cleaned page, a robots.txt or a look-up."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash.")
    value = models.BinaryField()
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "cache entries"

    def __str__(self) -> str:
        return self.key[:12]
