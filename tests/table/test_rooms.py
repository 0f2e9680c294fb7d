import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

import paravent
from paravent import ParaventError
from paravent.table.context import Upload
from paravent.table.jobs import Job
from paravent.table.seats import HOST
from paravent.table.session import scratch
from tests.table.helpers import ORLA, YES_BUT, refused, reserve


def test_a_repeated_key_gives_the_first_answer_and_rolls_once(table):
    first = table.play(YES_BUT, key="k")
    table.play("2d6")
    assert table.play(YES_BUT, key="k").to_json() == first.to_json() | {"replayed": True}
    assert refused(table, "1d6", key="k").code == "conflict"
    assert table.play("1d6", table.add_seat("Ana"), key="k").id == 3


def test_a_key_covers_the_upload_and_lines_that_change_nothing(table):
    table.play("log", key="log")
    table.play("sheet import", upload=ORLA, key="file")
    assert table.play("log", key="log").entries == []
    assert refused(table, "sheet import", upload=Upload("orla.toml", b""), key="file").code == "conflict"
    assert [table.begin("odds 2d6", key="odds").replayed for _time in range(2)] == [False, True]
    refused(table, "2d6 +", key="again")
    assert table.play("2d6", key="again").id == 2
    assert refused(table, "2d6", key="k" * 256).code == "limit"


def test_a_heavy_line_is_a_job_that_needs_no_table(table):
    table.play("sheet import", upload=ORLA)
    table.play("macro add axe 1d4")
    table.grant(table.add_seat("Ana"))
    jobs = [table.begin(line) for line in ("odds axe vs 4", "odds as Orla action reserve 1")]
    assert all(isinstance(job, Job) and "token" not in job.documents for job in jobs)
    chances = [Fraction(pickle.loads(pickle.dumps(job)).run().success) for job in jobs]
    assert chances == [Fraction(1, 4), Fraction(7, 8)]
    assert (reserve(table), table.about().last) == (4, 2)
    assert refused(table, "odds 2d6 dice 1,2").code == "dice"


def test_roll_again_keeps_the_label_and_the_secret_but_not_the_typed_dice():
    assert scratch().play("!secret roll 2d6 vs 7 dice 1,2 # ear").again == "secret 2d6 vs 7 # ear"


@pytest.mark.parametrize("line", ["", "!", "# only a label", "dice 1", "secret", "secret log", "roll", "lgo", "\0"])
def test_lines_that_say_nothing(line):
    refused(scratch(), line)


def test_help_is_no_entry_and_may_ask_about_dice():
    assert [scratch().play(line).id for line in ("help", "help dice", "aide journal")] == [None] * 3


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("ha", "hache"),
        ("odds 2d6 or h", None),
        ("compare 2d6 or h", "compare 2d6 or hache"),
        ("set ed", "set edition"),
        ("set edition r", "set edition reup"),
        ("log export c", "log export csv"),
        ("macro r", "macro rm"),
        ("macro rm ", "macro rm hache"),
        ("choose ", "choose decline"),
        ("secret as or", "secret as Orla"),
        ("as Orla ac", "as Orla action"),
        ("fish8 4 ho", "fish8 4 hold"),
        ("help und", "help undo"),
    ],
)
def test_completion(text, wanted):
    table = scratch()
    table.play("macro add hache 1d12"), table.play("sheet import", upload=ORLA), table.play(YES_BUT)
    assert table.complete(text)[:1] == ([wanted] if wanted else [])


def test_python_tables_are_saved_by_name(db):
    with paravent.Table("Été", db=db, seed=4) as table:
        first = table.play("3d6")
    with paravent.Table("ete", db=db, lang="fr") as table:
        assert table.play("log").entries[0]["total"] == first.total == paravent.Table(seed=4).play("3d6").total
        with pytest.raises(paravent.ParaventError, match="rien"):
            table.play("choose stop")


def test_a_scratch_table_imports_no_storage_and_writes_nothing(tmp_path):
    program = "import paravent, sys; paravent.Table().play('fish8 4 vs 5'); print(*sys.modules)"
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, env=home, text=True).split()
    assert not {"sqlalchemy", "sqlite3", "alembic", "platformdirs"} & set(modules)
    assert list(tmp_path.iterdir()) == []


def test_the_log_is_a_copy(table):
    table.play("2d6 dice 1,2")
    table.log(HOST)[0]["display"]["rows"].clear()
    assert table.log(HOST)[0]["display"]["rows"]


@pytest.mark.parametrize("line", ["help fight d6", "help d6 fight", "aide combat d6"])
def test_help_finds_a_page_by_both_its_words(line):
    assert scratch().play(line).text == scratch().play("help d6-fight").text


def test_part_of_a_name_suggests_the_whole():
    room = scratch()
    room.play('sheet new "Jax Orren" d6')
    with pytest.raises(ParaventError, match="Jax Orren"):
        room.play("as Jax blaster")
