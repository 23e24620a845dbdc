import hashlib
import secrets
from typing import Any, Self

from django.db import models
from django.http import HttpRequest
from simple_history.models import HistoricalRecords


class TokenHolderQuerySet(models.QuerySet[Any]):
    def bearing(self, request: HttpRequest) -> Self:
        """The active holder, if any, of the token that came with the request."""
        scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return self.none()
        return self.filter(is_active=True, token_hash=_hashed(token.strip()))


class TokenHolder(models.Model):
    """Someone whom staff have given a token. It opens only the routes for their kind of holder."""

    name = models.CharField(max_length=200, unique=True)
    is_active = models.BooleanField(default=True, help_text="If not, its token is refused.")
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    history = HistoricalRecords(excluded_fields=["token_hash"], inherit=True)
    objects = TokenHolderQuerySet.as_manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def new_token(self) -> str:
        """It takes effect when the row is saved, and can't be had again."""
        token = secrets.token_urlsafe(32)
        self.token_hash = _hashed(token)
        return token


class ApiClient(TokenHolder):
    """It may ask for reports through the API."""

    class Meta:
        verbose_name = "API client"


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
