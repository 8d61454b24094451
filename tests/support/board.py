"""The analysis board under test: its server as the command starts it, and its page as a person uses it."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

#: Only a test that fails waits this long.
PATIENCE = 180

#: Waiting inside the page costs far less than asking it again and again.
WAIT = """
const [selector, words, seconds, done] = arguments;
const end = Date.now() + 1000 * seconds;
(function look() {
  const found = [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(words));
  found || Date.now() > end ? done(found) : setTimeout(look, 50);
})();
"""
CLICK = """
const [element] = arguments;
element.scrollIntoView({block: "nearest"});
const {x, y, width, height} = element.getBoundingClientRect();
const isReached = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
element.click();
return isReached;
"""
IS_IN_VIEW = """
const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].some((element) => {
  const {left, right, top, bottom} = element.getBoundingClientRect();
  const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  return element.textContent.includes(words) && isOnTop && top > -1 && bottom < innerHeight + 1;
});
"""


class Served:
    """`huandoku serve` with some arguments."""

    def __init__(self, *arguments, port=0, stderr=None):
        command = [sys.executable, "-P", "-m", "huandoku", "serve", "--no-open", "--port", str(port)]
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)], stdout=subprocess.PIPE, stderr=stderr, text=True
        )
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        self.address, self.port = found[0], int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def request(self, path, body=None, **headers):
        """The status, the headers and the bytes of an answer."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET" if data is None else "POST", path, data, headers)
            answer = connection.getresponse()
            return answer.status, answer.headers, answer.read()

    def call(self, name, /, keys=None, moves="", **body):
        """The last stage of an answer."""
        data = self.request(f"/api/{name}", {"keys": keys or {}, "moves": moves.split()} | body)[2]
        return json.loads(data.strip().splitlines()[-1])


def until(condition):
    """The first true value of a function."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.05)
    return found


class Page:
    """The page in a browser. An element is named by its id, or else by a selector."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE + 10)

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def texts(self, name):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", _css(name)
        )

    def text(self, name):
        return " ".join(self.texts(name))

    def ids(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(e => e.id)", selector)

    def wait(self, name, words=""):
        """The element with these words in it, once there is one."""
        found = self.driver.execute_async_script(WAIT, _css(name), words, PATIENCE)
        assert found, f"{name} lacks {words!r}: {self.text('app')}"
        return found

    find = wait

    def settle(self):
        self.wait('#board[aria-busy="false"]')

    def point(self, *names):
        """Click with the browser's own pointer, which is slow."""
        for name in names:
            self.find(name).click()
            self.settle()

    def click(self, *names):
        """Click by script, where a pointer could."""
        for name in names:
            assert self.script(CLICK, self.find(name)), f"{name} is hidden or covered"
            self.settle()

    def press(self, *keys):
        """Type characters, and keys by selenium's names."""
        from selenium.webdriver import ActionChains, Keys

        for key in keys:
            ActionChains(self.driver, duration=0).send_keys(getattr(Keys, key, key)).perform()
            self.settle()

    def fill(self, name, value):
        """Give a field or a list its value, with the events that a person's change sends."""
        self.script(
            "arguments[0].value = arguments[1];"
            "for (const kind of ['input', 'change']) arguments[0].dispatchEvent(new Event(kind))",
            self.find(name),
            str(value),
        )

    def paste(self, text):
        """Paste a text on the page, and wait for its game."""
        self.script(
            "const clipboardData = new DataTransfer(); clipboardData.setData('text', arguments[0]);"
            "document.getElementById('tab-keep').click();"
            "document.body.dispatchEvent(new ClipboardEvent('paste', {clipboardData, bubbles: true}))",
            text,
        )
        self.wait('#tab-analysis[aria-selected="true"]')
        self.settle()

    def wait_in_view(self, name, words=""):
        """Wait until all of an element with these words is in the window, with nothing over it."""
        until(lambda: self.script(IS_IN_VIEW, _css(name), words))

    def value(self, name):
        return self.script("return arguments[0].value", self.find(name))

    def type_move(self, text):
        """Enter a move in the field under the record."""
        self.fill("typed", text)
        self.script("arguments[0].form.requestSubmit()", self.find("typed"))

    def save(self, kind, folder):
        """The file that a button of Files downloads."""
        folder = Path(tempfile.mkdtemp(dir=folder))
        behaviour = {"behavior": "allow", "downloadPath": str(folder)}
        self.driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self.click("tab-keep")
        self.point(f"save-{kind}")
        return until(lambda: next(folder.glob("[!.]*.txt"), None))

    def reload(self):
        self.driver.refresh()
        self.settle()

    def pieces(self):
        """The label of each piece, by its cell, as a screen reader gets them."""
        self.settle()
        labels = self.script("return [...document.querySelectorAll('.cell')].map(e => e.ariaLabel)")
        return dict(found.groups() for label in labels if (found := re.match(r"(\w+), (\d+\w?)\b", label)))

    def moves(self, selector="#record > span .ply"):
        """The listed moves: by default those of the main line."""
        code = "return [...document.querySelectorAll(arguments[0])].map(e => e.childNodes[2].textContent)"
        return self.script(code, selector)


def _css(name):
    return f"#{name}" if re.fullmatch(r"[\w-]+", name) else name
