"""CoinPoker: the player's own export ("NLH (₮0.01/₮0.02)") and the one that spells its games out."""

import re

from pokersheet_pipeline.histories.events import Verb
from pokersheet_pipeline.histories.notation import HandError, amount, currency_of, game_name
from pokersheet_pipeline.histories.text import common
from pokersheet_pipeline.histories.text.facts import Stakes
from pokersheet_pipeline.histories.text.grammar import WHEN, Grammar
from pokersheet_pipeline.histories.text.phrases import Rule

_START = "CoinPoker Hand #"
# A third amount is the ante.
_BLINDS = re.compile(r"\([^\s()/]+/([^\s()/]+)[^()]*\)$")


def _stakes(text: str) -> Stakes:
    blinds = _BLINDS.search(text)
    game = game_name(text[: blinds.start()] if blinds else text)
    if not blinds:
        raise HandError(f"has stakes that are not understood ({text[-60:]!r})")
    # Only tournament chips go without a currency sign.
    currency, tournament = currency_of(blinds[1]), re.match(r"Tournament #(\d+)", text)
    if tournament:
        return Stakes(game, amount(blinds[1]), None, True, tournament[1])
    return Stakes(game, amount(blinds[1]), currency, currency is None)


SITES = (
    Grammar(
        "CoinPoker",
        start=_START,
        header=rf"{_START}(?P<id>[0-9]{{1,40}}): +(?P<about>.*\))(?: -)? {WHEN}",
        stakes=_stakes,
        stack=common.STACK,
        rules=(
            *common.RULES,
            Rule("Dealt to {player}"),
            Rule("{player}: ALLIN {amount}", Verb.PUT),
            Rule("{player}: RETURN {amount}", Verb.RETURN),
            Rule("{player}: (?:posts auto big blind|AUTOBB|STRADDLE) {amount}", Verb.POST),
            Rule("(?:MEGA )?SPLASH dropped {amount}", Verb.PROMOTION),
        ),
        totals=common.totals_with_rake,
    ),
)
