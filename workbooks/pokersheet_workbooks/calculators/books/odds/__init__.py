"""Odds and bets. Only the Equity sheet needs the add-in."""

from pokersheet_workbooks.calculators.books.odds import betting, drawing
from pokersheet_workbooks.calculators.page import Binder


def draw(binder: Binder) -> None:
    drawing.outs(binder)
    drawing.calling(binder)
    betting.betting(binder)
    drawing.equity(binder)
    betting.toy_games(binder)
