"""In a real browser: the Ask panel takes a condition."""

from support.chromium import needs_chromium
from support.files import setup_of

pytestmark = needs_chromium


def test_a_condition_is_asked_and_a_mistake_shows_at_its_field(page):
    page.paste("size: 4\nplayers: 2")
    page.click("tab-ask")
    page.fill("goal", "condition")
    page.fill("where", "pieces(1, cell=r1c1) and pieces(1, cell=r4c4)")
    page.fill("always", "not gone(3)")
    page.click("ask")
    page.wait("always-mistake", "at character 10 of 'not gone(>>>3)'")
    assert page.ids('[aria-invalid="true"]') == ["always"] and not page.texts("answer")
    page.fill("always", "not gone(2)")
    assert not page.texts("always-mistake")
    page.click("fewest", "ask")
    page.wait("answer", "can be reached in 3 plies and no fewer")
    page.click(".variation .ply:last-of-type")
    assert page.pieces().items() >= {"r1c1": "1", "r4c4": "1"}.items()
    page.click("first")
    page.fill("side", "self")
    page.fill("depth", 3)
    page.click("ask")
    page.wait("reasons", "seat 1 tries r1c1, seat 2 plays r4c4")


def test_a_file_keeps_its_conditions(page, tmp_path):
    page.paste("size: 4\nplayers: 2\nwhere: won(1)\nalways: not gone()\ndepth: 5\nleast: pieces()")
    page.click("tab-ask")
    assert [page.value(name) for name in ("goal", "where", "depth")] == ["condition", "won(1)", "5"]
    page.fill("where", "won(2")
    page.fill("always", "")
    page.fill("goal", "win")
    page.click("ask")
    page.wait("answer", "Seat 1 can still win")
    page.fill("goal", "condition")
    page.fill("where", "won(2)")
    page.reload()
    for kind in ("record", "position"):
        saved = setup_of(page.save(kind, tmp_path).read_text())
        assert (saved.conditions, saved.depth) == ({"where": "won(2)", "least": "pieces()"}, 5)
