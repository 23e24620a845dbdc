import threading

import pytest
from django.apps import apps
from django.db import connection, transaction

from reports.models import Job, Service
from subjects import changes
from subjects.changes import state_of
from subjects.models import Subject

pytestmark = pytest.mark.django_db


def run(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else None


def test_each_way_of_writing_gives_a_new_state_to_that_table_alone():
    writes = [
        lambda: Service.objects.create(name="One"),
        lambda: Service.objects.bulk_create([Service(name="Two")]),
        lambda: Service.objects.update(failures=1),
        lambda: run("UPDATE reports_service SET failures = 2"),
        lambda: Service.objects.all().delete(),
    ]
    of_subjects, states = state_of(Subject), {(state_of(), state_of(Service))}
    for write in writes:
        write()
        states.add((state_of(), state_of(Service)))
    assert [len(set(each)) for each in zip(*states, strict=True)] == [len(writes) + 1] * 2
    assert state_of(Subject) == of_subjects


def test_jobs_and_writes_that_touch_no_row_or_are_rolled_back_change_nothing():
    before = state_of()
    Job.objects.create(stage="mail")
    Service.objects.update(failures=1)
    with transaction.atomic():
        Service.objects.create(name="One")
        transaction.set_rollback(True)
    assert state_of() == before


def test_after_all_migrations_every_table_is_watched_unless_it_is_listed():
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    watched = {name for (name,) in run(f"SELECT name FROM {changes.TOKENS}")}
    assert tables - watched == changes.UNWATCHED


def test_a_lost_trigger_is_put_back_and_what_it_missed_counts_as_a_change():
    table = " ON reports_service" if connection.vendor == "postgresql" else ""
    run(f"DROP TRIGGER on_insert_reports_service{table}")
    states = [state_of()]
    changes.watch_tables()
    states.append(state_of())
    Service.objects.create(name="One")
    assert len({*states, state_of()}) == 3


def test_a_new_table_is_watched_though_a_renamed_one_has_its_triggers():
    run("ALTER TABLE reports_service RENAME TO reports_former")
    run("CREATE TABLE reports_service (id integer)")
    changes.watch_tables()
    before = state_of(Service)
    run("INSERT INTO reports_service VALUES (1)")
    assert state_of(Service) != before


def test_a_kept_result_is_made_again_only_after_its_own_tables_change():
    made = []
    kept = changes.kept_until_changed(Service)(lambda: made.append(Service.objects.count()))
    for write in (lambda: None, lambda: Subject.objects.create(name="Tern Rail")):
        write()
        kept()
    Service.objects.create(name="One")
    kept()
    assert made == [0, 1]


@pytest.mark.postgresql
@pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL.")
@pytest.mark.django_db(transaction=True)
def test_writers_never_wait_for_each_other_and_the_first_to_write_may_commit_last():
    seen = []

    def overtake():
        run("SET lock_timeout = '2s'")
        for number in range(20):
            Service.objects.create(name=f"Quick {number}")
        seen.append(state_of())
        connection.close()

    with transaction.atomic():
        Service.objects.create(name="Slow")
        (other := threading.Thread(target=overtake)).start()
        other.join()
    assert Service.objects.count() == 21
    assert seen != [state_of()]
    assert run(f"SELECT count(*) FROM {changes.TOKENS} WHERE name = 'reports_service'") == [(2,)]
