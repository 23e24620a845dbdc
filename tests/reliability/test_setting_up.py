import os
import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from reliability import environment
from tests.support.processes import finished


def test_help_comes_without_django_or_a_home(installation):
    done = installation.run("--help", PYTHONPROFILEIMPORTTIME="1")
    assert all(name in done.stdout for name in ("demo", "serve", "report", "analyse"))
    assert "django" not in done.stderr
    assert not installation.home.exists()


@pytest.mark.slow
def test_djangos_commands_find_the_database_ready_even_on_a_shared_first_run(installation):
    started = [
        installation.start(
            "createsuperuser", "--noinput", f"--username={name}", "--email=a@b.example"
        )
        for name in ("one", "two")
    ]
    assert [finished(process).returncode for process in started] == [0, 0]
    with closing(sqlite3.connect(installation.home / "reliability.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM auth_user").fetchone() == (2,)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_home_that_cannot_be_written_to_gets_one_line(installation):
    installation.home.write_text("a file is in the way")
    done = installation.run("report", "Anyone")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "Set RELIABILITY_HOME" in done.stderr


def test_a_damaged_database_gets_one_line(installation):
    installation.home.mkdir()
    (installation.home / "reliability.sqlite3").write_text("not a database" * 100)
    done = installation.run("report", "Anyone")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1
    assert "Can't use the database" in done.stderr


def test_the_web_process_imports_no_models_and_no_reading_libraries(installation):
    script = (
        "import sys, reliability.wsgi, reliability.urls, reliability.serving, quality.how_it_works;"
        "assert quality.how_it_works.figures()['scoring']['example'].low; print(*sys.modules)"
    )
    done = finished(installation.start_python("-c", script))
    loaded = set(done.stdout.split())
    assert {"intake.asking", "reports.models"} <= loaded, done.stderr
    heavy = {"torch", "transformers", "litellm", "trafilatura", "htmldate", "lxml", "py3langid"}
    heavy |= {"celery", "cryptography", "tldextract"}
    assert not loaded & (heavy | {"scipy", "engines.local", "engines.rules", "sources.archive"})


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@db.example/x", environment.database),
        ("DATABASE_URL", "postgres://user:hunter2@db.example:port/x", environment.database),
        ("DATABASE_URL", "hunter2", environment.database),
        ("CELERY_BROKER_URL", "hunter2@broker.example:6379", environment.broker_url),
        ("RELIABILITY_MODELS_DIR", "no/such/folder", lambda _: environment.models_dir()),
        ("RELIABILITY_ALLOWED_HOSTS", "https://a.example/", lambda _: environment.public_hosts()),
    ],
)
def test_a_bad_setting_is_named_without_showing_a_password(
    monkeypatch, tmp_path, name, value, read
):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as caught:
        read(tmp_path)
    assert "hunter2" not in str(caught.value)


def test_hosts_are_taken_as_people_type_them(monkeypatch):
    monkeypatch.setenv("RELIABILITY_ALLOWED_HOSTS", " A.example, b.example,\r\n")
    assert environment.public_hosts() == ["a.example", "b.example"]


def test_each_home_gets_a_secret_of_its_own_and_keeps_it(monkeypatch, tmp_path_factory):
    monkeypatch.delenv("RELIABILITY_SECRET_KEY", raising=False)
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert environment.secret_key(one) == environment.secret_key(one)
    assert environment.secret_key(one) != environment.secret_key(other)
    assert os.name != "posix" or (one / "secret-key").stat().st_mode & 0o077 == 0


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.parametrize("path", ["/admin/login/", "/static/admin/css/base.css"])
def test_pages_and_static_files_are_served_under_a_strict_policy(db, client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert response.getvalue()
    assert "default-src 'none'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
