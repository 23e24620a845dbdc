from django.core.management import call_command

from reports.models import Edition


def test_the_demo_publishes_once_and_marks_its_subject_as_fictional(stand_in, capsys):
    for _ in range(2):
        call_command("demo", "--no-serve")
    assert Edition.objects.get().report.subject.fictional
    assert capsys.readouterr().out.count("(fictional)") == 2
