import doctest
from pathlib import Path


def test_the_examples_of_the_guide(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    guide = Path(__file__).parents[1] / "README.md"
    results = doctest.testfile(str(guide), module_relative=False, encoding="utf-8")
    assert results.failed == 0 and results.attempted > 30
