"""GGPoker and its skins, as exported by PokerCraft: cash, Rush & Cash and tournaments."""

import re

from pokersheet_pipeline.histories.events import Verb
from pokersheet_pipeline.histories.notation import HandError, amount, currency_of, game_name
from pokersheet_pipeline.histories.text import common
from pokersheet_pipeline.histories.text.facts import Stakes
from pokersheet_pipeline.histories.text.grammar import WHEN, Grammar
from pokersheet_pipeline.histories.text.phrases import Rule

# The letters of the id set it apart from other sites whose names end in "Poker".
_START = "Poker Hand #[A-Z]{2}"
_BLINDS = re.compile(r"\(([^\s()/]+)/([^\s()/]+)(?:\([^()]*\)|/[^()]*)?\)$")
# A tournament's name comes first and may say anything, so its game is read from the end.
_TOURNAMENT_GAME = re.compile(
    r"(?:(?:6\+ |Short ?Deck )?Hold'em|Short ?Deck"
    r"|(?:[56] Card )?Omaha(?:[ -][56])?(?: Hi/Lo)?|[PN]LO(?:-[56])?)"
    r"(?: (?:No|Pot|Fixed) Limit| \(NL postflop\))?$"
)


def _stakes(text: str) -> Stakes:
    blinds = _BLINDS.search(text)
    words = text[: blinds.start()].strip() if blinds else text
    tournament = re.match(r"Tournament .*?#(\d+),", text)
    if tournament:
        words = words.rpartition(" - Level")[0]
        words = named[0] if (named := _TOURNAMENT_GAME.search(words)) else words
    game = game_name(words)
    if not blinds:
        raise HandError(f"has stakes that are not understood ({text[-60:]!r})")
    if tournament:
        return Stakes(game, amount(blinds[2]), None, True, tournament[1])
    return Stakes(game, amount(blinds[2]), currency_of(blinds[2]))


SITES = (
    Grammar(
        "GGPoker",
        start=_START,
        header=rf"Poker Hand #(?P<id>[A-Z]{{2}}[0-9A-Za-z]{{1,38}}): +(?P<about>.*) - {WHEN}",
        stakes=_stakes,
        stack=common.STACK,
        rules=(
            *common.RULES,
            Rule("Dealt to {player}"),
            Rule("{player}: straddle {amount}" + common.ALL_IN, Verb.POST_TO),
            Rule("{player}: posts missed blind {amount}" + common.ALL_IN, Verb.DEAD),
            Rule("{player}: Bet & Muck folds", Verb.FOLD),
            Rule("{player}: Bet & Muck {amount}" + common.ALL_IN, Verb.PUT),
            Rule("Cash Drop to Pot ?: total {amount}", Verb.HOUSE),
            Rule(r"{player}: Receives Cashout \({amount}\)", Verb.SIDE),
            Rule(r"{player}: Pays Cashout Risk \({amount}\)", Verb.SIDE, sign=-1),
            Rule(r"{player}: get an all-in insurance \(.*\)"),
            Rule(r"{player}: pay premium of all-in insurance \({amount}\)", Verb.SIDE, sign=-1),
            Rule(r"{player}: get [a-z]+ compensation of all-in insurance \({amount}\)", Verb.SIDE),
        ),
        totals=common.totals,
    ),
)
