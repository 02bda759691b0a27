import ast
import importlib
import re
import runpy
import shlex

import pytest
from helpers import ROOT, command

import seedscape as ss

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_code_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks(page, "python")), {})
    for recipe in blocks(page, "toml"):
        (tmp_path / "page.toml").write_text(recipe, encoding="utf-8")
        loaded = ss.load("page.toml")
        assert loaded.kind in recipe
        if loaded.kind == "culture":  # It grows only as a town.
            loaded = {"kind": "site", "towns": [{"culture": "page.toml", "houses": 9}]}
        ss.grow(loaded)
    for line in "\n".join(blocks(page, "sh")).splitlines():
        if line.startswith("seedscape "):
            ran = command(*shlex.split(line, comments=True)[1:], cwd=tmp_path)
            assert ran.returncode == 0, ran.stderr
    links = re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_recipe_reference_is_current():
    tool = runpy.run_path(ROOT / "tools/reference.py")
    assert tool["PAGE"].read_text(encoding="utf-8") == tool["reference"](), "Run `make gallery`."


@pytest.mark.parametrize("folder", ["tools", "benchmarks"])
def test_the_scripts_import_only_what_seedscape_has(folder):
    """Most of them are too slow to run here."""
    for path in (ROOT / folder).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("seedscape"):
                module = importlib.import_module(node.module)
                assert all(hasattr(module, each.name) for each in node.names), (
                    path.name,
                    node.module,
                )
