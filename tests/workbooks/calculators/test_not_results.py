import pokersheet
from pokersheet_workbooks.calculators import FOLDER
from support.play import write


def test_calculators_beside_a_players_files_add_no_results(tmp_path):
    read = pokersheet.read(write(tmp_path / "a.csv", "Date,Profit", "2025-03-14,5"), FOLDER)
    assert (read.sessions.height, read.tournaments.height, read.hands.height) == (1, 0, 0)
