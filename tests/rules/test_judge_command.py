import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardref.cli import main
from referee.records import MAX_FILE_BYTES

RECORD = {
    "game": "speed",
    "players": ["Åsa", "Bjørn"],
    "moves": [{"do": "flip", "cards": "4C QH"}, {"by": "Bjørn", "do": "play", "cards": "9♦", "pile": 2}],
}
LINE = json.dumps(RECORD, ensure_ascii=False)


@pytest.fixture
def judge(tmp_path, monkeypatch, capsys):
    """Runs the command on a file with the given content, and gives the exit status and what it printed."""

    def run(content, *flags, name="game.json"):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setattr(sys, "argv", ["cardref", "judge", str(tmp_path / name), *flags])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_foul_is_a_normal_result(judge):
    status, out, err = judge(LINE, "--json")
    assert (status, err) == (0, "")
    assert [each["ruling"] for each in json.loads(out)["rulings"]] == ["ok", "not-adjacent"]


def test_the_table_says_what_happened_and_what_to_do(judge):
    _, out, _ = judge(LINE)
    assert "2  not-adjacent    Bjørn played 9♦ on a queen; only a jack or a king fits." in out
    assert "Take 9♦ back." in out
    assert "Left: Åsa 20, Bjørn 20" in out


def test_names_cannot_steer_the_terminal(judge):
    status, out, _ = judge(LINE.replace("Bjørn", r"[red]{by}\u001b[2J\n\ud800"))
    assert status == 0
    assert r"[red]{by}\x1b[2J\n\ud800 played" in out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows(judge, encoding):
    saved = json.dumps(RECORD, ensure_ascii=False, indent=2).replace("\n", "\r\n").encode(encoding)
    assert judge(saved, "--json") == judge(LINE, "--json")


def test_json_lines_with_a_byte_order_mark_and_blank_lines(judge):
    _, out, _ = judge(f"\ufeff\r\n{LINE}\r\n  \r\n{LINE}", "--json", name="games.JSONL")
    assert out == judge(LINE, "--json")[1] * 2


def test_an_empty_json_lines_file_is_remarked_on(judge):
    assert judge("\n", "--json", name="games.jsonl") == (0, "", "The file holds no records.\n")


def test_a_bad_line_does_not_stop_the_others(judge):
    status, out, err = judge(f"{LINE}\n\n{{\n{LINE}\n", "--json", name="games.jsonl")
    first, second, third = map(json.loads, out.splitlines())
    assert (status, first) == (2, third)
    assert second["error"].startswith("line 3: invalid JSON")
    assert second["error"] in err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(None, "Cannot read", id="no-file"),
        pytest.param("", "invalid JSON", id="empty"),
        pytest.param('{"t": NaN}', "NaN", id="not-a-number"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "invalid JSON", id="long-number"),
        pytest.param(LINE.replace("♦", "D").encode("cp1252"), "save the file as UTF-8", id="ansi"),
        pytest.param(b" " * (MAX_FILE_BYTES + 1), "larger than 32 MB", id="too-large"),
    ],
)
def test_bad_input_is_one_line_and_status_2(judge, content, cause):
    status, out, err = judge(content, "--json")
    assert status == 2
    assert cause in json.loads(out)["error"]
    assert cause in err
    assert err.count("\n") == 1


def test_judging_loads_no_vision_library(tmp_path):
    (tmp_path / "game.json").write_text(LINE, encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "cardref", "judge", tmp_path / "game.json", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, cwd=Path(__file__).parents[2])
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "referee.rules" in imported
    assert not imported & {"cv2", "onnxruntime", "numpy"}
