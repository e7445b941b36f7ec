import json
import os
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from pokersheet._cli.calc import calc
from pokersheet._cli.calc_answers import answer_directly

app = typer.Typer()
app.command(context_settings={"ignore_unknown_options": True})(calc)


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False)


def value(*words):
    done = run(*words, "--json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)["value"]


@pytest.mark.parametrize(
    "stacks",
    [
        "3000,1000",
        "3000, 1000",
        "3000 1000",
        "3000;1000;",
        "[3000,1000]",
        "{3000;1000}",
        "3.000,0; 1000",
        "1,5 0,5",
    ],
)
def test_a_list_however_it_is_typed(stacks):
    assert value("chip_ev", stacks, "8") == [[6, 2]]


@pytest.mark.parametrize(
    "stacks", ["3,000,1,000", "1,500", "1 500 2 500", "3.000;1.000", "500, 300,200", "[3,000]"]
)
def test_a_list_that_could_be_read_two_ways_is_refused(stacks):
    done = run("chip_ev", stacks, "8")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "#VALUE! stacks" in done.stderr


def test_a_list_split_at_commas_is_shown_as_it_was_read():
    assert run("chip_ev", "12,5,7,5", "8").stderr == "stacks: 12; 5; 7; 5\n"


def test_numbers_names_and_left_out_arguments():
    assert value("PK_EV", "-1,5;2,5", "50%;0.5") == 0.5
    assert value("rake-share", "-2", "8,0") == pytest.approx(8 / 6)
    assert value("BuyIns", "depth=50", "1000", "0,5") == 40
    assert value("keno_prob", "1", "1", "", "20") == 0.5
    assert value("spr", "10;20", "5") == [[2, 4]]


def test_commas_inside_a_hand_range_stay_there():
    assert value("combos", "AA,AKs") == 10
    assert value("equity_multi", "AsAh,KsKh", "2c3d7h8cJd") == [[1, 0]]
    assert value("equity_multi", "AsAh,AdAc; KsKh", "2c3d7h8cJd") == [[1, 0]]


def test_several_values_are_labelled():
    assert run("akq", "3").stdout == "queen bluffs  0.25\nking calls    0.5\n"
    assert run("akq", "3;7").stdout == "queen bluffs  0.25  0.125\nking calls    0.5   0.75\n"
    assert run("akq", "[[3],[7]]").stdout == "0.25   0.5\n0.125  0.75\n"


def test_a_table_is_a_csv_file(tmp_path):
    log = tmp_path / "séances.csv"
    log.write_text("sep=;\nEsito;Hours;Note\n1.100,50;2;perché\n-100,5;3\n", encoding="cp1252")
    assert value("session_table", str(log), "columns=profit=Esito")[1][:5] == ["All", 2, 5, 1000, 200]


@pytest.mark.parametrize(
    "content", [None, b"", b"PK\x03\x04\x00\x00", b"Profit,Hours\n100,50,2\n", b'Profit\n"1']
)
def test_an_unusable_table_file_is_named(tmp_path, content):
    log = tmp_path / "log.csv"
    if content is not None:
        log.write_bytes(content)
    done = run("session_table", str(log))
    assert done.exit_code == 1
    assert done.stderr.startswith(str(log))


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["ror", "5", "-90", "3000"], 1, "sd must be more than 0"),
        (["ror", "5", "90", "3.000"], 1, "thousands or decimals"),
        (["ror", "5;x", "90", "3000"], 1, 'not the text "x"'),
        (["ror", "5"], 2, "missing sd, bankroll"),
        (["ror", "5", "90", "3", "000"], 2, "too many arguments"),
        (["ror", "5", "90", "--bankroll"], 2, "--bankroll is unknown"),
        (["ror", "sd=5", "sd=90"], 2, "sd is given twice"),
        (["kely"], 2, "Did you mean PK_KELLY"),
        (["ror", "--batch"], 2, "give one of"),
        ([], 2, "give one of"),
        (["--list"], 0, "PK_ICM(stacks, prizes)"),
    ],
)
def test_exit_status_and_message(words, status, said):
    done = run(*words)
    assert done.exit_code == status
    assert said in done.output


def test_the_direct_route_answers_plain_calls_and_leaves_the_rest_to_typer(capsys):
    assert answer_directly(["rake_share", "-4", "--json", "8"])
    assert not any(map(answer_directly, ([], ["--list"], ["ror", "--help"], ["ror", "--batch"], ["--json"])))
    assert capsys.readouterr().out == '{"value": 2.0}\n'


def test_the_batch_answers_each_line_before_the_next_in_any_console_encoding():
    command = [sys.executable, "-m", "pokersheet", "calc", "--batch"]
    legacy = {**os.environ, "PYTHONIOENCODING": "cp437", "PYTHONUTF8": "0"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=legacy) as worker:
        answers = []
        for line in (
            '{"function": "PK_SPR", "args": ["dieci €", 5]}',
            '{"function": "PK_SPR", "args": [10, 5]}',
        ):
            worker.stdin.write(line.encode() + b"\n")
            worker.stdin.flush()
            answers.append(json.loads(worker.stdout.readline()))
    assert "dieci €" in answers[0]["message"]
    assert (answers[1], worker.returncode) == ({"value": 2}, 0)
