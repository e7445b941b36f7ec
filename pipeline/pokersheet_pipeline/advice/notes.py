"""What a reader must know before trusting the headline: what was left out, and what was assumed."""

from collections.abc import Iterator

from pokersheet_pipeline.advice import wording
from pokersheet_pipeline.advice.assessment import Assessment
from pokersheet_pipeline.measure.books import Book


def notes(assessment: Assessment) -> list[str]:
    return [*_scope(assessment), *_left_out(assessment), *_unmeasured(assessment.main)]


def _scope(assessment: Assessment) -> Iterator[str]:
    if assessment.scope:
        yield assessment.scope
    players = {book.player for book in assessment.measured.books if book.games}
    if len(players) > 1:
        whose = assessment.player or "the results that name nobody"
        yield (
            f"The files hold {len(players)} players, and this report is about {whose}; the "
            "Players sheet lists "
            "all. Choose one with --player, or give --all-mine if every name is yours."
        )
    if others := [book for book in assessment.books[1:] if book.games]:
        amounts = ", ".join(
            wording.money(b.net, b.currency or "in no stated currency", signed=True) for b in others
        )
        remedy = "exchange_rates" + (" and assume_currency" if _has_unstated(assessment) else "")
        yield (
            f"The verdict and advice leave out your results in other currencies: {amounts}. "
            f"To count everything together, set {remedy} in the settings file."
        )
    if rates := assessment.settings.exchange_rates:
        listed = ", ".join(
            f"1 {code} = {rate} {assessment.settings.currency}" for code, rate in rates.items()
        )
        yield f"Other currencies are converted at your own rates: {listed}."
    if assessment.stated_bankroll and assessment.bankroll is None:
        yield (
            f"Your bankroll is in {assessment.bankroll_currency} and your results are in "
            f"{assessment.currency}, "
            "so it is not used. Set currency and exchange_rates in the settings file."
        )
    elif assessment.bankroll and not assessment.bankroll_currency and len(assessment.books) > 1:
        yield (
            f"Your bankroll is taken to be in {assessment.currency or 'the unstated currency of your sheet'}."
        )
    if assessment.bankroll and len(assessment.main.games) > 1:
        yield "The advice for cash games and for tournaments each takes the whole bankroll to be behind it."


def _has_unstated(assessment: Assessment) -> bool:
    return any(book.currency is None for book in assessment.books)


def _left_out(assessment: Assessment) -> Iterator[str]:
    severities = assessment.problems["severity"]
    skipped, doubted = (int((severities == kind).sum()) for kind in ("skipped", "doubted"))
    if skipped:
        yield f"Skipped: {wording.play(skipped, 'items')} that could not be read. The Import sheet says why."
    if doubted:
        yield f"To check: {wording.play(doubted, 'items')} in doubt, listed on the Import sheet."
    measured = assessment.measured
    if any(book.player == assessment.player for book in measured.play_money):
        yield "Play-money results are left out."
    if measured.tournament_hands:
        hands = wording.play(measured.tournament_hands, "hands")
        yield f"Tournament chips are not money, so {hands} of tournaments count only through their summaries."
    if measured.unfinished_tournaments:
        yield (
            f"Left out for want of a result: {wording.play(measured.unfinished_tournaments, 'tournaments')}."
        )


def _unmeasured(book: Book) -> Iterator[str]:
    for game, lacking in ((book.cash, "hours, hands or a stake"), (book.tournaments, "a buy-in")):
        if game and game.headline and abs(missing := game.net - game.headline.net) >= 0.005:
            amount = wording.money(missing, book.currency, signed=True)
            yield f"Results of {amount} lack {lacking}: they are in your totals but not in the rate."
