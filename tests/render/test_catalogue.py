"""Every message has its Chinese, and the Chinese fits its arguments."""

import pickle
import subprocess
import sys
from string import Formatter

import pytest

from huandoku.game.errors import Illegal, Unreadable
from huandoku.game.message import Message
from huandoku.game.moves import OUT, take_back
from huandoku.game.presets import preset
from huandoku.render.catalogue import translations
from huandoku.render.language import Voice
from support.cases import ROOT


@pytest.mark.slow
def test_every_message_has_its_chinese():
    done = subprocess.run(
        [sys.executable, ROOT / ".ci" / "catalogue", "--check"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def fields(template):
    return {name: form for _, name, form, _ in Formatter().parse(template) if name}


def test_a_translation_names_its_own_arguments_and_keeps_seats_as_seats():
    assert translations("zh")
    for kind, chinese in translations("zh").items():
        english, given = fields(kind), fields(chinese)
        assert given.keys() <= english.keys(), kind
        needed = {name for name, form in english.items() if "|" not in form or "#" in form}
        assert needed <= given.keys(), kind
        assert all(given[name] == form for name, form in english.items() if form in ("seat", "seats")), kind


def test_the_forms_of_a_template():
    inner = Message("{count:# piece|# pieces} of {suit:suit}", count=1_000, suit="wood")
    message = Message(
        "{who:seats} {who:has|have} {inner}: {items:or 3}", who={2, 1}, inner=inner, items="abcd"
    )
    assert message.text == "seats 1 and 2 have 1,000 pieces of wood: a, b or 2 more"
    assert Voice("en", ["Ada", "{Bo}"]).tell(message).startswith("Ada and {Bo} have")


def test_chinese_sets_latin_off_and_leaves_names_alone():
    rules, voice = preset("pasture"), Voice("zh", ["小明2"])
    assert voice.listed([OUT, take_back(rules, 0), rules.geometry.units[0]]) == "出局、收回r1c1 和第 1 行"
    assert voice.seats([1, 2]) == "小明2 和 2 号"
    assert (
        voice.joined(["已写入", "/a.svg", "和", "'b'", "的", ".X/X.", "。"])
        == "已写入 /a.svg 和 'b' 的 .X/X.。"
    )


def test_an_error_crosses_processes_whole():
    for error in (
        Unreadable("{text!r} is odd", text="{x}").about("key"),
        Illegal(Message("a"), Message("b")),
    ):
        copy = pickle.loads(pickle.dumps(error))
        assert (str(copy), vars(copy)) == (str(error), vars(error))
