import json
import zlib
from functools import cached_property

from django.db import models


class MethodVersion(models.Model):
    """One version of the method, as it described itself, with the text of all its rule files."""

    version = models.CharField(max_length=100, unique=True)
    described = models.JSONField()
    packed = models.BinaryField()
    first_used_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.version

    @cached_property
    def files(self) -> dict[str, str]:
        return json.loads(zlib.decompress(self.packed))
