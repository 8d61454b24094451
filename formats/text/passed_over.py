"""What a text file may hold that is no part of a position. docs/development/reader.md lists the same."""

import re

#: The name of a column or a field that holds a grid.
BOARD_LABEL = re.compile(
    r"(?:board|puzzle|grid|sudoku|quiz|quizze|question|problem|position|given|clue|value)s?(?:_string)?"
    r"|题目|谜题|棋盘|盘面|数独"
)
#: The name of a column, a field or a tag that describes a puzzle or a game, and does not change it.
DESCRIPTION = re.compile(
    r"""(?: solution|answer|solved|result
          | name|title|label|no|nr|num|number|index|idx|row|page|unnamed:?_[0-9]+
          | (?:puzzle|game)_(?:id|no|number)
          | rating|score|level|grade|rank|category|tag|symmetry|time|time_\(\w+\)|(?:white|black)_?elo
          | (?:(?:num|n|number_of)_)?(?:clue|given|hint|solution|blank)s?(?:_count)?|count
          | single|hidden_single|naked_pair|hidden_pair|pointing_pairs/triple|box/line_intersection
          | guesse|backtrack
          | source|author|setter|annotator|url|date|created|comment|remark|description
          | event|site|round|white|black|termination|ply_?count
        )s? | \# | 答案|解答|编号|序号|名称|标题|难度|等级|来源|作者|日期|备注""",
    re.VERBOSE,
)
#: Words that speak of the rules, the seats or a move. A title that has one may have been meant as a key.
GAME_WORDS = re.compile(
    r"""\b(?: players?|seats?|teams?|to\ (?:move|play)|turns?|r[0-9]+c[0-9]+|in\ a\ row|within|win\ in
            | suits|pasture|gomoku|jigsaw|irregular|killer|diagonals?|windoku|hyper|anti-?(?:knight|king)
            | x[ -]sudoku|sudoku[ -]?x )\b
        | [0-9二两三四五六七八九]\ ?人|人数|玩家|轮到|[黑白]先|先手|先走|花色|对角线|锯齿|杀手|五子棋""",
    re.VERBOSE | re.IGNORECASE,
)


def is_description(name: str) -> bool:
    """Whether what stands under this name, spelt as a key is, is passed over."""
    return bool(DESCRIPTION.fullmatch(name) or BOARD_LABEL.fullmatch(name))
