"""Each version that has made anything is stored whole, so that it can be read after an upgrade."""

from functools import cache

from django.conf import settings

from engines.hosted.config import Config
from reports.methodology.describing import Json, describe
from reports.models import MethodVersion
from reports.version import current_version, packed_rules


def running() -> MethodVersion:
    """Its row, which may not be stored yet. The words are always the running code's."""
    elsewhere = settings.RELIABILITY_HOSTED_WHISPER
    listener = elsewhere.name if elsewhere else settings.RELIABILITY_WHISPER
    described, packed = _running(settings.RELIABILITY_HOSTED, listener)
    return MethodVersion(version=current_version(), described=described, packed=packed)


def keep_running() -> None:
    _keep(current_version())


def find(version: str) -> MethodVersion | None:
    if version == current_version():
        return running()
    return MethodVersion.objects.filter(version=version).first()


@cache
def _keep(version: str) -> None:
    """No such row is ever deleted, so a process need ask only once."""
    if not MethodVersion.objects.filter(version=version).exists():
        MethodVersion.objects.bulk_create([running()], ignore_conflicts=True)


@cache
def _running(hosted: Config | None, listener: str) -> tuple[Json, bytes]:
    return describe(hosted, listener), packed_rules()
