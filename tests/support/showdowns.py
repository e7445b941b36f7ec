"""Showdowns the slow and obvious way, with phevaluator, as an oracle for the card engine."""

from itertools import combinations, product

import numpy as np
from phevaluator.evaluator import evaluate_cards

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
_NUMBER = {name: number for number, name in enumerate(DECK)}


def numbers(text):
    return [_NUMBER[text[at : at + 2]] for at in range(0, len(text), 2)]


def names(cards):
    return "".join(DECK[card] for card in cards)


def _fives(hand, board):
    if len(hand) == 2:
        return list(combinations([*hand, *board], 5))
    return [two + three for two in combinations(hand, 2) for three in combinations(board, 3)]


def strength(hand, board):
    if len(hand) == 2:
        return 7463 - evaluate_cards(*hand, *board)
    return 7463 - min(evaluate_cards(*five) for five in _fives(hand, board))


def _low(hand, board):
    """Ranks from the highest down, the ace as 1; None without an eight or better."""
    lows = [sorted({(card // 4 + 1) % 13 + 1 for card in five}, reverse=True) for five in _fives(hand, board)]
    return min((low for low in lows if len(low) == 5 and low[0] <= 8), default=None)


def full_boards(hands, board, dead):
    deck = sorted(set(range(52)).difference(board, dead, *hands))
    return [[*board, *drawn] for drawn in combinations(deck, 5 - len(board))]


def pot_shares(hands, board, pots, dead="", hi_lo=False):
    hands = [numbers(hand) for hand in hands]
    boards = full_boards(hands, numbers(board), numbers(dead))
    shares = np.zeros((len(pots), len(hands)))
    for full in boards:
        highs = [strength(hand, full) for hand in hands]
        lows = [_low(hand, full) if hi_lo else None for hand in hands]
        for row, pot in zip(shares, pots, strict=True):
            halves = [[player for player in pot if highs[player] == max(highs[p] for p in pot)]]
            if made := [lows[player] for player in pot if lows[player]]:
                halves.append([player for player in pot if lows[player] == min(made)])
            for winners in halves:
                row[winners] += 1 / len(halves) / len(winners)
    return shares / len(boards)


def range_equity(ranges, board="", dead=""):
    """Rows of equity, wins and splits, and the showdowns counted. A range maps hands to weights."""
    totals, weight_total, count = np.zeros((3, len(ranges))), 0.0, 0
    for deal in product(*ranges):
        cards = numbers("".join(deal) + board + dead)
        if len(set(cards)) < len(cards):
            continue
        weight = np.prod([held[hand] for held, hand in zip(ranges, deal, strict=True)])
        hands = [numbers(hand) for hand in deal]
        boards = full_boards(hands, numbers(board), numbers(dead))
        highs = np.array([[strength(hand, full) for hand in hands] for full in boards])
        winning = highs == highs.max(axis=1, keepdims=True)
        shares = winning / winning.sum(axis=1, keepdims=True)
        totals += weight * np.sum([shares, shares == 1, winning & (shares < 1)], axis=1)
        weight_total += weight * len(boards)
        count += len(boards)
    return totals / weight_total, count
