"""The pages for authors are followed as a reader would follow them, and name all that the kit exports."""

import ast
import inspect
import os
import pkgutil
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from dicehall import kit
from dicehall.kit import testing
from tests.docs.pages import ROOT
from tests.docs.test_examples import blocks

PAGES = ROOT / "docs" / "authors"
EXAMPLE = ROOT / "examples" / "joust"
REFERENCE = (PAGES / "kit.md").read_text(encoding="utf-8")


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def run_pytest(*arguments):
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout


def follow(page, site, dicehall):
    """Write its files and run its commands, with Enter for every question. Gives each command's output."""
    printed = []
    for kind, text in blocks(PAGES / page):
        if kind != "sh" and (named := re.match(r"# (\S+)\n", text)):
            file, body = Path(named[1]), text[named.end() :]
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(patched(file.read_text("utf-8"), body) if kind == "diff" else body, "utf-8")
        for program, *words in map(shlex.split, text.splitlines() if kind == "sh" else ()):
            site.refresh()
            if program == "dicehall":
                ran = dicehall(*words, typed="\n" * 40)
                assert ran.status == 0, ran.err
                printed.append((" ".join(words), ran.words))
            else:
                {"cd": os.chdir, "pip": lambda *_: site.install_folder(Path()), "pytest": run_pytest}[
                    program
                ](*words)
    return printed


def sources(folder):
    files = (file for file in folder.rglob("*") if file.suffix in (".py", ".toml", ".svg"))
    return {file.relative_to(folder): file.read_text(encoding="utf-8") for file in files}


def test_the_first_page_gives_a_game_that_installs_passes_its_tests_and_plays(site, dicehall):
    assert "Game over" in dict(follow("README.md", site, dicehall))["play sea-race"]


def test_the_tutorial_works_at_each_step_and_ends_as_the_example(site, dicehall):
    printed = follow("tutorial.md", site, dicehall)
    sampled, exact = (out for command, out in printed if command == "odds joust Red Green")
    assert "Sampled" in sampled
    assert "Exact. Both sides play as the canny bot does." in exact
    example = sources(EXAMPLE)
    del example[Path("tests/test_odds.py")]
    assert sources(Path()) == example


def test_the_example_imports_only_the_kit():
    trees = (ast.parse(file.read_text(encoding="utf-8")) for file in EXAMPLE.glob("src/**/*.py"))
    imports = [
        node
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and not node.level
    ]
    assert {node.module for node in imports if node.module.split(".")[0] not in sys.stdlib_module_names} == {
        "dicehall.kit"
    }
    assert {name.name for node in imports if node.module == "dicehall.kit" for name in node.names} <= set(
        kit.__all__
    )


def test_the_examples_in_the_reference_pass_the_suite(tmp_path):
    code = "\n\n".join(text for kind, text in blocks(PAGES / "kit.md") if kind == "python")
    (tmp_path / "test_reference.py").write_text(code, encoding="utf-8")
    run_pytest("--rootdir", str(tmp_path), str(tmp_path))


@pytest.mark.parametrize("page", ["builders-and-tools.md", "adventures.md"])
def test_the_examples_that_check_themselves_pass(page):
    examples = [text for kind, text in blocks(PAGES / page) if kind == "python" and "\nassert " in text]
    assert examples
    for text in examples:
        exec(text, {"__name__": __name__})


def entries():
    """Each name in the first column of a table headed `Name`, with the arguments that are written for it."""
    tables = re.findall(r"^\| Name \|.*\n((?:\|.*\n)+)", REFERENCE, re.MULTILINE)
    cells = [row.split(" | ")[0] for table in tables for row in table.splitlines()]
    return [found for cell in cells for found in re.findall(r"`@?(\w+)(\(.*?\))?`", cell)]


def test_the_reference_names_each_export_once_and_nothing_else():
    assert sorted(name for name, _ in entries()) == sorted([*kit.__all__, *testing.__all__])


def test_no_export_has_the_name_of_a_module_that_would_replace_it():
    assert not {module.name for module in pkgutil.iter_modules(kit.__path__)} & set(kit.__all__)


@pytest.mark.parametrize(("name", "written"), [entry for entry in entries() if entry[1]])
def test_the_reference_gives_the_real_arguments(name, written):
    """All of them in order, but for optional ones at the end."""
    (function,) = ast.parse(f"def f{written}: ...").body
    real = list(inspect.signature(getattr(kit, name, None) or getattr(testing, name)).parameters.values())
    said = function.args
    listed = [arg.arg for arg in (*said.args, said.vararg, *said.kwonlyargs, said.kwarg) if arg]
    assert listed == [parameter.name for parameter in real[: len(listed)]]
    assert all(parameter.default is not parameter.empty for parameter in real[len(listed) :])
