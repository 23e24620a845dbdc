"""A file from the admin. A small one is imported at once, and a large one by a worker."""

from datetime import timedelta
from math import ceil

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from records import importing
from records.models import Upload
from reports.errands import ask_for
from reports.models import Errand, Job
from reports.steps import Save
from reports.storage import DatabaseStorage
from sources.official.contents import File
from sources.web import SourceError
from sources.workbooks import unpacked_size

_AT_ONCE = 2**20  # bytes, unpacked
_PIECE = 2**20
_KEPT = timedelta(days=7)


def accept(upload: Upload, file: UploadedFile) -> Upload:
    """Saves the upload, with its outcome if there is one yet. Raises SourceError."""
    upload.file_name, upload.size = file.name or "", file.size or 0
    is_small = upload.size <= _AT_ONCE and unpacked_size(file) <= _AT_ONCE
    file.seek(0)
    reading = _read(upload, file.read()) if is_small else None
    with transaction.atomic():
        upload.outcome = _store(reading) if reading else ""
        upload.save()
        if not reading:
            for key in _keys(upload):  # in the database, as the worker may be on another machine
                DatabaseStorage().put(key, file.read(_PIECE), seconds=_KEPT.total_seconds())
            ask_for(Errand.UPLOAD, str(upload.pk))
    return upload


def run(job: Job) -> Save:
    upload, storage = Upload.objects.get(pk=job.item), DatabaseStorage()
    raw = b"".join(storage.get(key) or b"" for key in _keys(upload))
    reading, refusal = None, "The file is no longer held. Upload it again."
    try:
        reading = _read(upload, raw) if len(raw) == upload.size else None
    except SourceError as error:
        refusal = str(error)

    def save() -> None:
        upload.outcome = _store(reading) if reading else f"Not imported. {refusal}"
        upload.save(update_fields=["outcome"])
        for key in _keys(upload):
            storage.put(key, b"", seconds=0)

    return save


def _keys(upload: Upload) -> list[str]:
    return [f"upload {upload.pk} {number}" for number in range(ceil(upload.size / _PIECE))]


def _read(upload: Upload, raw: bytes) -> importing.Reading:
    given = importing.Given(upload.name, upload.licence, upload.dated, upload.year)
    return importing.read(upload.source, File(raw, upload.file_name), given)


def _store(reading: importing.Reading) -> str:
    return importing.summarise(importing.store(reading).as_json())
