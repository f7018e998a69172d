import json
from importlib.resources import files

from click.testing import CliRunner

from webui.cli import main

SAMPLE = (files("webui") / "samples/foundations.jpg").read_bytes()


def test_each_file_gives_a_line_and_a_bad_one_spoils_only_its_own(tmp_path):
    (tmp_path / "table.jpg").write_bytes(SAMPLE)
    (tmp_path / "notes.jpg").write_text("no picture")
    result = CliRunner().invoke(main, ["read", str(tmp_path / "notes.jpg"), str(tmp_path / "table.jpg"), "--json"])
    bad, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert "notes.jpg" in bad["error"] and "notes.jpg" in result.stderr
    assert [[card["card"] for card in pile] for pile in good["piles"]][:2] == [["5D", "4D"], ["KH", "W"]]
    assert good["piles"][0][0].keys() == {"card", "sure", "x", "y"}


def test_annotating_never_overwrites_a_photograph(tmp_path):
    (tmp_path / "table.jpg").write_bytes(SAMPLE)
    result = CliRunner().invoke(main, ["read", str(tmp_path / "table.jpg"), "--annotate", str(tmp_path)])
    assert "JH 10H 9H 8H" in result.stdout
    assert (tmp_path / "table.jpg").read_bytes() == SAMPLE
    assert (tmp_path / "table-2.jpg").read_bytes().startswith(b"\xff\xd8")
