import hashlib
import json
from dataclasses import asdict
from typing import Self

from django.db import models

from sources.pages import Block, Medium, Page, Place, Role, place_of
from sources.speech.moments import link_to

BLOT = "\N{FULL BLOCK}"  # takes the place of each erased character, so that offsets still hold


class DocumentQuerySet(models.QuerySet["Document"]):
    def store(self, page: Page) -> "Document":
        """The row for this reading of the page. A page that reads differently gets a new row."""
        fields = asdict(page) | {"language": page.language or ""}
        fingerprint = hashlib.sha256(json.dumps(fields, sort_keys=True, default=str).encode())
        return self.get_or_create(fingerprint=fingerprint.hexdigest(), defaults=fields)[0]

    def without_text(self) -> Self:
        return self.defer("text", "blocks")


class Document(models.Model):
    """A page as it was read. The offsets of claims and evidence point into `text`."""

    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    url = models.TextField()
    sha256 = models.CharField(max_length=64, help_text="Of the original bytes, which are not kept.")
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)
    blocks = models.JSONField(default=list, blank=True)
    published = models.DateField(null=True, blank=True)
    modified = models.DateField(null=True, blank=True)
    language = models.TextField(blank=True)
    site_name = models.TextField(blank=True)
    author = models.TextField(blank=True)
    canonical = models.TextField(blank=True)
    archived_url = models.TextField(blank=True, help_text="If it was read in the Wayback Machine.")
    medium = models.CharField(
        max_length=20, choices=[(m.value, m.value) for m in Medium], default=Medium.TEXT.value
    )
    marks = models.JSONField(default=list, blank=True, help_text="Where pages or seconds begin.")
    stored_at = models.DateTimeField(auto_now_add=True)

    objects = DocumentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or self.url

    def place_of(self, offset: int | None) -> Place:
        return Place() if offset is None else place_of(offset, Medium(self.medium), self.marks)

    def link_to(self, offset: int | None) -> str:
        """The address of that page or moment, or "" if there is none."""
        place = self.place_of(offset)
        if place.seconds is not None:
            return link_to(self.url, place.seconds)
        is_linked = place.page and self.url.startswith(("http://", "https://"))
        return f"{self.url.partition('#')[0]}#page={place.page}" if is_linked else ""

    def as_page(self) -> Page:
        blocks = (
            Block(**block | {"role": Role(block["role"]), "headings": tuple(block["headings"])})
            for block in self.blocks
        )
        return Page(
            url=self.url,
            sha256=self.sha256,
            title=self.title,
            text=self.text,
            blocks=tuple(blocks),
            published=self.published,
            modified=self.modified,
            language=self.language or None,
            site_name=self.site_name,
            author=self.author,
            canonical=self.canonical,
            archived_url=self.archived_url,
            medium=Medium(self.medium),
            marks=tuple(map(tuple, self.marks)),
        )
