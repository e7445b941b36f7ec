"""The price and the swings of Keno and Andar Bahar. Only the Budget sheet needs the add-in."""

from pokersheet_workbooks.calculators.books.casino import andar_bahar, keno
from pokersheet_workbooks.calculators.page import Binder


def draw(binder: Binder) -> None:
    keno.levels(binder)
    keno.budget(binder)
    andar_bahar.bets(binder)
    keno.pay_tables(binder)
