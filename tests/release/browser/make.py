"""Made storage.json with the `huandoku` of commit 07933ea. Never remake it with a later one.

With tests/ on the path, it drives the board and prints what the browser then keeps.
"""

import json

from support.board import Page, Served, until
from support.chromium import chromium, set_width

with Served() as served, chromium() as driver:
    set_width(driver, 1300)
    driver.get(served.address)
    (page := Page(driver)).settle()
    page.press("a")

    # A reviewed game, whose marks are kept.
    page.paste("id: 7\nnote: 周五的棋\nplayers: 3\nmoves: r3c5 r1c9 r9c1 r4c4 r2c1 r7c6 r5c3")
    page.click("tab-review", "review")
    page.wait("#points .retry")
    until(lambda: not page.texts(".working"))

    # A puzzle that was set up and verified.
    page.click("new")
    page.fill("set-players", 2)
    page.settle()
    page.click("r3c5", "r4c4", "brush-2", "r1c1", "r9c9")
    page.fill("within", 1)
    page.fill("key", "r5c3")
    page.click("verify")
    page.wait("answer", "Sound")
    page.click("begin")

    # Nine seats under their own rules, with names, side lines and computer seats.
    page.paste("game: suits\nrevival: always\ndirections: all\nmoves: r4c4:rock r1c1:paper r9c9:scissors")
    page.click("#names summary")
    page.fill("name-1", "Ann, Jr")
    page.fill("name-2", "小明")
    for back, moves in [(2, ["2 2 rock", "3 7 paper"]), (1, ["8 1 scissors"])]:
        page.press(*["ARROW_LEFT"] * back)
        for move in moves:
            page.press("m", move, "ENTER", "ESCAPE")
            page.wait("record", "r{}c{}:{}".format(*move.split()))
    page.fill("player-5", "greedy")
    page.fill("player-9", "strong")

    # A draft, which only the tab keeps.
    page.click("tab-setup")
    page.wait("palette")
    page.click("brush-4", "r6c6", "lang")
    stores = page.script("return {localStorage: {...localStorage}, sessionStorage: {...sessionStorage}}")
    print(json.dumps(stores, ensure_ascii=False, indent=1, sort_keys=True))
