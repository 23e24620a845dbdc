import os
import shutil
from itertools import count

import pytest

from tests.support.archives import sample_leaves, write_archive
from tests.support.faults.servers import Postgres, Redis
from tests.support.faults.site import Site

_names = (f"site_{number}" for number in count())


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    if os.name != "posix":
        pytest.skip("It forks, and sends POSIX signals.")
    return write_archive(tmp_path_factory.mktemp("archive"), sample_leaves(5)).resolve()


@pytest.fixture(scope="session")
def _first_site(tmp_path_factory, archive):
    """Later sites begin with its empty database, and with the pages that it has cleaned."""
    with Site(tmp_path_factory.mktemp("first"), archive) as site:
        site.start("migrate").output()
        site.column(f"VACUUM INTO '{site.home / 'empty.sqlite3'}'")
        site.start_report_command().output()
        yield site


@pytest.fixture(scope="session")
def undisturbed(_first_site):
    """The outcome of the report when nothing goes wrong."""
    outcome = _first_site.outcome()
    assert outcome["rows"]["Verdict"] >= 10
    assert outcome["edition"]["scores"]["overall"]["score"]
    return outcome


@pytest.fixture(scope="session")
def _servers(tmp_path_factory, archive):
    with Redis() as redis, Postgres() as postgres:
        postgres.start()
        postgres.execute("CREATE DATABASE empty")
        servers = {"postgres": postgres, "redis": redis}
        with Site(tmp_path_factory.mktemp("empty"), archive, database="empty", **servers) as site:
            site.start("migrate").output()
        yield servers


@pytest.fixture
def on_sqlite(tmp_path, archive, _first_site):
    with Site(tmp_path, archive) as site:
        shutil.copy(_first_site.home / "empty.sqlite3", site.database_file)
        shutil.copytree(_first_site.home / "cache", site.home / "cache")
        yield site


@pytest.fixture
def on_postgres(tmp_path, archive, _first_site, _servers):
    for server in _servers.values():
        server.start()
    _servers["redis"].ask("FLUSHALL")
    _servers["postgres"].execute(f"CREATE DATABASE {(name := next(_names))} TEMPLATE empty")
    with Site(tmp_path, archive, database=name, **_servers) as site:
        shutil.copytree(_first_site.home / "cache", site.home / "cache")
        yield site


@pytest.fixture(params=["sqlite", "postgres"])
def site(request):
    """SQLite with its own broker, and then PostgreSQL with Redis."""
    return request.getfixturevalue(f"on_{request.param}")
