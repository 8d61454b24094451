"""The Chinese for each key, word, move and suit. Whatever the Chinese output writes can be typed."""

CHINESE_SUITS = {
    "rock": "石头", "paper": "布", "scissors": "剪刀",
    "metal": "金", "wood": "木", "water": "水", "fire": "火", "earth": "土",
}  # fmt: skip
CHINESE_MOVES = {"pass": "停着", "out": "出局", "clear": "清空", "back": "收回", "raid": "掠夺"}
CHINESE_GAMES = {
    "simple": "简单数独三子棋",
    "suits": "复杂数独三子棋",
    "pasture": "牧羊圈地博弈",
    "mnk": "连子棋",
}
CHINESE_SIDES = {"everyone": "所有人", "self": "自己", "others": "其他人", "nobody": "无人"}
CHINESE_GOALS = {"win": "获胜", "eliminated": "出局"}
CHINESE_STRENGTHS = {"random": "随机", "greedy": "贪心", "strong": "强手"}

CHINESE_KEYS = {
    "game": "玩法", "size": "大小", "rows": "行数", "columns": "列数", "box": "九宫格", "regions": "异形宫",
    "blocked": "禁格", "players": "人数", "pieces": "棋子数", "suits": "花色",
    "number_limit": "数字上限", "suit_limit": "花色上限", "suit_scope": "花色范围",
    "win": "获胜方式", "line": "连线长度", "directions": "连线方向", "shapes": "形状",
    "stuck": "无处可下", "raid_after": "收回次数", "raid_size": "掠夺枚数",
    "elimination": "出局时机", "revival": "复活", "last_seat": "最后一人",
    "names": "名字", "board": "棋盘", "turn": "轮到", "moves": "着法",
    "doomed": "待清空", "revived": "已复活", "gone": "已离场", "spent": "复活已用", "streak": "连续收回",
    "player": "对象", "side": "己方", "within": "轮数", "depth": "手数", "goal": "目标", "key": "正解",
    "where": "条件", "always": "始终", "least": "最少", "most": "最多",
    "id": "编号", "note": "备注", "difficulty": "难度", "themes": "主题", "changes": "改动", "expect": "预期",
    "side_lines": "变着", "computers": "电脑",
}  # fmt: skip

#: For each key whose value is a word, the Chinese of its words.
CHINESE_WORDS = {
    "game": CHINESE_GAMES,
    "side": CHINESE_SIDES,
    "goal": CHINESE_GOALS,
    "difficulty": {"easy": "容易", "medium": "中等", "hard": "困难"},
    "themes": {
        "double-threat": "双重威胁",
        "waiting-move": "等着",
        "opened-line": "出局开线",
        "revival": "复活",
        "raid": "掠夺",
    },
    "suit_scope": {"board": "全盘", "player": "各自"},
    "win": {"line": "连线", "empty-hand": "下完棋子"},
    "directions": {"diagonal": "斜线", "straight": "横竖", "all": "横竖斜"},
    "stuck": {"eliminate": "淘汰出局", "retreat": "收回", "end": "对局结束"},
    "elimination": {"own-turn": "轮到自己时", "when-blocked": "被堵死时"},
    "revival": {"never": "不能", "once": "一次", "always": "不限"},
    "last_seat": {"plays-on": "继续下", "wins": "获胜"},
}
#: An empty list, or a key that is left out.
CHINESE_NONE = "无"

# Other spellings, which are read and never written.
_OTHER_KEYS = {
    "游戏": "game", "尺寸": "size", "棋盘大小": "size", "宫": "box", "宫的大小": "box", "玩家数": "players",
    "每人棋子数": "pieces", "无处可下时": "stuck", "最后剩下的人": "last_seat", "姓名": "names",
    "棋谱": "moves", "深度": "depth",
}  # fmt: skip
_OTHER_WORDS = {
    "game": {"简单": "simple", "复杂": "suits", "牧羊": "pasture", "牧羊圈地": "pasture"},
    "goal": {"淘汰": "eliminated", "淘汰出局": "eliminated"},
    "stuck": {"出局": "eliminate", "淘汰": "eliminate", "被弱势规则": "retreat", "结束": "end"},
}
_OTHER_MOVES = {"撤子": "clear", "淘汰出局": "out"}

#: The English of each Chinese spelling.
ENGLISH_KEYS = {chinese: key for key, chinese in CHINESE_KEYS.items()} | _OTHER_KEYS
ENGLISH_MOVES = {chinese: move for move, chinese in CHINESE_MOVES.items()} | _OTHER_MOVES
ENGLISH_STRENGTHS = {chinese: name for name, chinese in CHINESE_STRENGTHS.items()}
ENGLISH_WORDS = {
    key: {chinese: word for word, chinese in words.items()} | _OTHER_WORDS.get(key, {})
    for key, words in CHINESE_WORDS.items()
}

_ALL_WORDS = {word: chinese for words in CHINESE_WORDS.values() for word, chinese in words.items()}
_ALL_WORDS |= CHINESE_STRENGTHS


class Key(str):
    """A key as an argument of a message, so that it is told in the reader's language."""

    @property
    def chinese(self) -> str:
        return CHINESE_KEYS.get(self, self)


class Choice(str):
    """The same for a key's word, such as a game, a side or `retreat`, and for a suit."""

    @property
    def chinese(self) -> str:
        return _ALL_WORDS.get(self) or CHINESE_SUITS.get(self, self)
