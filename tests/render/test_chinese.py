"""In Chinese no English is left, pieces show Chinese suits, and the terminal's columns line up."""

import random
import re
from html import unescape

import pytest
from rich.cells import cell_len

import huandoku
from huandoku.game.position import Piece, Position
from huandoku.game.presets import preset
from huandoku.render.language import Voice, printable
from huandoku.render.page import html
from huandoku.render.picture import svg
from huandoku.render.terminal import print_board
from huandoku.solver.answer import Value
from support.games import random_game, random_rules

CHINESE = Voice("zh")


def english_in(text):
    """The Latin words of a text, but for cells and the names of keys on a keyboard."""
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"Home", "End"}


def shown_in(markup):
    return unescape(re.sub(r"<(style|script).*?</\1>|<[^>]*>", " ", markup, flags=re.DOTALL))


@pytest.mark.slow
def test_any_position_is_shown_in_chinese_with_straight_walls(capsys):
    rng, with_suits = random.Random(0), 0
    for rules in [preset("pasture"), preset("suits", players=16)] + [random_rules(rng) for _ in range(60)]:
        positions, moves = random_game(rng, rules, rng.randint(1, 40))
        print_board(positions[-1], last_move=moves[-1], marked=[0], show_legal=True, voice=CHINESE)
        text = capsys.readouterr().out
        assert not english_in(text) and max(map(cell_len, text.splitlines())) <= 80
        ends = None
        for line in text.splitlines():
            if line.startswith("  +"):
                ends = ends or set()
                ends |= {sign.start() for sign in re.finditer(r"[+|-]", line)}
            elif row := re.match(r" ?\d+\|.*\|", line):
                assert line[2] == "|" and cell_len(row[0]) - 1 in ends
        with_suits += bool(rules.suits)
        worths = [None, Value(None, None), Value(1, 0), Value(1, 2), Value(rules.players, 3)]
        values = {move: rng.choice(worths) for move in positions[0].legal_moves()[:9]}
        for draw in (svg, html):
            assert not english_in(shown_in(draw(positions[0], variation=moves, values=values, voice=CHINESE)))
    assert with_suits >= 10


def test_each_suit_has_its_character(capsys):
    for game, signs in (("pasture", "金木水火土"), ("suits", "石布剪")):
        rules = preset(game)
        position = Position.diagram(rules, {suit: Piece(suit + 1, suit) for suit in rules.kinds})
        labels = [f"{seat}{sign}" for seat, sign in enumerate(signs, 1)]
        print_board(position, voice=CHINESE)
        assert re.findall(r"\d[^\d |]", capsys.readouterr().out.splitlines()[2])[: len(signs)] == labels
        assert set(labels) <= set(shown_in(svg(position, voice=CHINESE)).split())


def test_blocked_cells_and_a_winning_shape_are_drawn_and_named(capsys):
    position = huandoku.parse(players=2, blocked="r5c5 r1c1", shapes="X../..X", moves="r3c3 r9c9 r4c5")
    for voice, words in ((Voice(), ["blocked cell", "winning shape"]), (CHINESE, ["禁格", "获胜形状"])):
        print_board(position, voice=voice)
        assert f"# {words[1]}   x {words[0]}" in capsys.readouterr().out
        for drawn in (svg(position, voice=voice), html(position, voice=voice)):
            assert all(word in shown_in(drawn) for word in words)
            assert (drawn.count('class="blocked"'), drawn.count('class="won"')) == (2 + 1, 2)


def test_only_what_steers_a_terminal_is_unprintable():
    assert printable("a\tb\x1b\u202e\u2066\u2028\ud800\uffff") == "a b" + "\ufffd" * 6
    kept = "小明\u3000\u00a0\U0001f468\u200d\U0001f469"
    assert printable(kept) == kept
