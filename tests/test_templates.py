"""A template is a literal. One that is put together as the program runs would be in no catalogue."""

import ast
import runpy

from support.cases import ROOT

CATALOGUE = runpy.run_path(str(ROOT / ".ci" / "catalogue"))
TAKERS = CATALOGUE["TAKERS"] | {"Illegal", "HuandokuError", "in_context"}


def is_put_together(node):
    if isinstance(node, ast.IfExp):
        return is_put_together(node.body) or is_put_together(node.orelse)
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).rpartition(".")[2] in ("format", "join", "str")
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def faults(source):
    """The lines on which a template is put together."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            templates = [keyword.value for keyword in node.keywords if keyword.arg in CATALOGUE["HELP"]]
            if ast.unparse(node.func).rpartition(".")[2] in TAKERS:
                templates += node.args[:1]
            yield from (template.lineno for template in templates if is_put_together(template))


def test_the_walk_finds_each_kind():
    bad = ['Message(f"{a}")', 'voice.say("a" + b)', 'Refused("a" if b else "%s" % c)', 'option(help=f"{a}")']
    assert list(faults("\n".join([*bad, 'Message("{a}", a=f"{b}")']))) == [1, 2, 3, 4]


def test_no_template_is_put_together():
    paths = [path for folder in CATALOGUE["FOLDERS"] for path in (ROOT / folder).rglob("*.py")]
    found = [f"{path.relative_to(ROOT)}:{line}" for path in paths for line in faults(path.read_text("utf-8"))]
    assert len(paths) > 300 and not found
