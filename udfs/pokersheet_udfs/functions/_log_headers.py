"""The headers by which a log's columns are known: English, Italian, German, French, Spanish, Portuguese."""

import re
import unicodedata

_DURATION = "duration, length, time played, durata, dauer, spielzeit, duree, duracion, duracao"
_WORDS = {
    "profit": "profit, net, net profit, result, net result, profit loss, p l, pnl, win loss, net won, "
    "profitto, risultato, netto, utile, guadagno, gewinn verlust, ergebnis, resultat, benefice, gain net, "
    "beneficio, resultado, neto, lucro",
    # Net in a cash log, but the prize in many tournament logs.
    "winnings": "winnings, won, gewinn, gain, gains, ganancia, ganancias, vincita, vincite, ganho, ganhos",
    "buy-in": "buy in, buyin, einsatz, cave, entrada, iscrizione",
    "cash-out": "cash out, cashout, cashed out, incasso, uscita, auszahlung, sortie, salida, saida",
    "cost": "cost, total cost, total buy in, total buyin, costo, costo totale, kosten, gesamtkosten, cout, "
    "coste, custo",
    "prize": "prize, prizes, payout, prize money, premio, premi, preisgeld, preis, prix",
    "extra cost": "fee, fees, rake, rebuy, rebuys, re buy, re buys, add on, add ons, addon, addons, "
    "re entry, re entries, reentry, reentries, rebuy cost, rebuy costs, bullets, tassa, ricariche, "
    "gebuhr, gebuhren, frais, recave, recaves, comision, recompra, recompras, taxa",
    "extra prize": "bounty, bounties, bounty winnings, bounties won, taglie, kopfgeld, primes, recompensas",
    "hours": "hours, hrs, hours played, ore, stunden, heures, horas, "
    + ", ".join(f"{word} {unit}" for word in _DURATION.split(", ") for unit in ("h", "hours", "ore", "std")),
    "minutes": "minutes, mins, min, minuti, minuten, minutos, "
    + ", ".join(f"{word} {unit}" for word in _DURATION.split(", ") for unit in ("min", "minutes")),
    "duration": _DURATION,
    "time": "",  # a sheet's own time values, in days: only ever named by the user
    "hands": "hands, hands played, mani, hande, haende, mains, manos, maos",
    "big blind": "big blind, bigblind, grande buio, grosse blinde, ciega grande",
    "entrants": "entrants, players, field, field size, runners, iscritti, partecipanti, giocatori, "
    "teilnehmer, joueurs, participants, jugadores, participantes, jogadores",
    "date": "date, data, datum, fecha",
    "currency": "currency, valuta, wahrung, devise, moneda, moeda",
}
HEADERS = {role: frozenset(words.split(", ")) - {""} for role, words in _WORDS.items()}
TOTALS = frozenset({"total", "totals", "grand total", "sum", "totale", "totali", "summe", "gesamt", "somme"})
PERIODS = {
    **dict.fromkeys(("month", "mese", "monat", "mois", "mes"), "%Y-%m"),
    **dict.fromkeys(("year", "anno", "jahr", "annee", "ano"), "%Y"),
}
_CURRENCIES = frozenset({"eur", "euro", "usd", "gbp", "chf", "cad", "aud", "brl"})


def plain(header: str) -> str:
    """`Durée (€)` as `duree`: no case, accents, punctuation or currency."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", header.casefold()) if not unicodedata.combining(c)
    )
    return " ".join(word for word in re.findall(r"[^\W_]+|%", letters) if word not in _CURRENCIES)
