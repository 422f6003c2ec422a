import json
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest

from referee.base import text_files
from referee.base.errors import OUT_OF_MEMORY
from tests.device import Device
from tests.helpers import ROOT, cases, hand, record
from tests.server import Server


@pytest.mark.parametrize(
    ("arguments", "code", "printed"),
    [
        (["2", "7 7 JK / 4 5 6 7"], 0, "Set: 7 7 JK (as 7)"),
        (["S3 R4", "7 4 7 5 JK 6 7"], 0, "Legal, arranged like this"),
        (["S3", "7 7 7 K"], 1, "The king is left over"),
        (["R4", "K A 2 3 /"], 1, "cannot pass through the ace"),
        (["1", "7 7 Q Q JK"], 1, "One card short"),
        (["R4", "4 5 6 7", "--rules", "Liverpool"], 1, "Which suit"),
    ],
)
def test_check(referee, arguments, code, printed):
    result = referee("check", "--contract", *arguments)
    assert result[0] == code and printed in result[1]


def test_check_reminds_that_a_contract_takes_the_whole_hand(referee):
    runs = "3H 4H 5H 6H / 3S 4S 5S 6S / 3D 4D 5D 6D"
    code, printed, said = referee("check", "--rules", "liverpool", "--contract", "7", runs)
    assert code == 0 and printed.startswith("Legal") and "must be the whole hand" in said
    assert referee("check", "--rules", "may-i", "--contract", "7", runs)[2] == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "--contract", "1", "7 X"], "“X” is not a card"),
        (["check", "--contract", "13", "7"], "from 1 to 12"),
        (["check", "--contract", "1", "--rules", "nope.toml", "7"], "nope.toml"),
        (["check", "7"], "--contract"),
        (["replay", "missing.json"], "missing.json"),
        (["export", "x"], "ID"),
        (["dance"], "dance"),
    ],
)
def test_unreadable_input_gets_one_line_and_exit_2(referee, arguments, cause):
    code, out, error = referee(*arguments)
    assert (code, out, len(error.splitlines())) == (2, "", 1) and cause in error


def test_ask(referee):
    code, out, _ = referee("ask", "--rules", "shanghai", "does a run have to be one suit")
    assert code == 0 and out.startswith("What a run is [run]\n  A run must be all of one suit")
    assert "/rulings/out-of-turn" in referee("ask", "dad", "went", "out", "of", "turn")[1]
    assert referee("ask", "who pays for the pizza")[0] == 1


def test_ask_about_a_game(referee):
    game = str(ROOT / "tests" / "cases" / "answers-game.json")
    code, out, _ = referee("ask", "--game", game, "who is winning")
    assert code == 0 and out.startswith("This game [this-game]\n  Bob leads, with 4 contracts made and 305")
    code, _, error = referee("ask", "--game", game, "--rules", "dummy", "who is winning")
    assert code == 2 and "not both" in error


def test_replay(referee, tmp_path):
    case = next(case for case in cases("games") if "dealer leaves" in case["why"])
    (tmp_path / "game.json").write_text(json.dumps(case["record"]))
    assert json.loads(referee("replay", tmp_path / "game.json", "--json")[1]) == case["standings"]
    assert "Left: Bob: 1 contract, 5 points" in referee("replay", tmp_path / "game.json")[1]


def test_import_and_export(referee, tmp_path):
    file, here, there = tmp_path / "game.json", ["--data", tmp_path / "here"], ["--data", tmp_path / "there"]
    file.write_bytes(record(hand("Ann", Bob="K 7", Cat=-70)))
    assert [referee("import", file, *here)[1] for _ in range(2)] == ["/games/1\n"] * 2
    exported = referee("export", 1, *here)[1]
    file.write_text(exported, encoding="utf-8")
    assert referee("import", file, *here)[1] == referee("import", file, *there)[1] == "/games/1\n"
    assert referee("export", 1, *there)[1] == exported
    assert "1,Bob,1,yes,no,no,K 7,0,15,15," in referee("export", 1, "--format", "csv", *here)[1]
    assert referee("export", 2, *here)[::2] == (2, "There is no game 2.\n")


def test_everything_travels_and_a_clash_needs_keep(referee, tmp_path):
    file, here, there = tmp_path / "file.json", ["--data", tmp_path / "here"], ["--data", tmp_path / "there"]
    for data, points in [(here, 5), (there, 10)]:
        file.write_bytes(record(hand("Ann", Bob=points, Cat=5), id="one-game"))
        referee("import", file, *data)
    file.write_text(referee("export", "--all", *here)[1], encoding="utf-8")
    code, out, error = referee("import", file, *there)
    assert (code, out, len(error.splitlines())) == (2, "", 1) and "Bob 10" in error and "--keep" in error
    assert referee("import", file, "--keep", "file", *there) == (
        0,
        "/games/1\n",
        "1 game brought up to date.\n",
    )
    assert ",1,Bob,1,yes,no,no,,0,5,5," in referee("export", "--all", "--format", "csv", *there)[1]
    assert [
        referee(*wrong)[0] for wrong in (["replay", file], ["export", *here], ["export", 1, "--all", *here])
    ] == [2] * 3


def test_a_taken_port_is_named(referee, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        code, _, error = referee("--host", "127.0.0.1", "--port", port, "--data", tmp_path)
    assert code == 2 and f"Port {port} is taken" in error


def test_serving_prints_what_phones_need_and_sees_forwarding_headers(tmp_path):
    with Server(tmp_path) as running, Device(running.port) as device:
        assert "█" in running.banner and f"Games are kept in {tmp_path}" in running.banner
        assert device.request("/", Host="localhost")[0] == 200
        assert device.request("/", Host="localhost", Forwarded="for=192.0.2.7")[0] == 403
    with Server(tmp_path) as again, Server(tmp_path, "--new-code") as renewed:
        assert running.pair_path == again.pair_path != renewed.pair_path


def test_an_export_survives_a_shell_that_re_encodes_it(referee, tmp_path):
    names, file, data = ["Zoë", "美咲 🂡"], tmp_path / "game.json", ["--data", tmp_path]
    file.write_bytes(record(players=names))
    referee("import", file, *data)
    for chosen in ("1", "--all"):
        printed = referee("export", chosen, *data)[1]
        assert printed.isascii() and names[1] in json.dumps(json.loads(printed), ensure_ascii=False)
    file.write_text(referee("export", 1, *data)[1].encode().decode("cp437"), encoding="utf-16")
    assert [one["name"] for one in json.loads(referee("replay", file, "--json")[1])["players"]] == names


def test_export_writes_a_file_when_asked(referee, tmp_path):
    (tmp_path / "game.json").write_bytes(record(players=["Zoë", "Bob"]))
    referee("import", tmp_path / "game.json", "--data", tmp_path)
    export = ["export", 1, "--format", "csv", "--data", tmp_path, "--output"]
    assert referee(*export, tmp_path / "sheet.csv") == (0, "", "")
    assert "Zoë" in (tmp_path / "sheet.csv").read_text(encoding="utf-8-sig")
    for bad in (tmp_path / "nowhere" / "sheet.csv", tmp_path, tmp_path / "referee.db"):
        code, _, said = referee(*export, bad)
        assert code == 2 and said.count("\n") == 1
    assert referee("export", 1, "--data", tmp_path)[0] == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["check", "--contract", "S3", "7 7 7"], ["--help"]])
def test_output_to_a_full_disk_gets_one_line(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "referee", *arguments]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (2, "Cannot write the output: No space left on device.\n")


def test_a_file_past_the_limit_is_refused_before_it_is_read(referee, tmp_path, monkeypatch):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(2**31)  # a hole, which takes no room on the disk
    monkeypatch.delattr(text_files, "read_up_to")
    said = "“huge.json” is too large: it can be 1 GB at most.\n"
    assert referee("import", tmp_path / "huge.json", "--data", tmp_path) == (2, "", said)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory, and a file with no end")
def test_running_out_of_memory_gets_one_line(tmp_path):
    capped = f"ulimit -v 400000; exec {sys.executable} -m referee import /dev/zero --data {tmp_path}"
    done = subprocess.run(["sh", "-c", capped], capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (2, f"{OUT_OF_MEMORY}\n")


def test_an_upload_far_past_the_limit_gets_the_apps_own_page(tmp_path):
    size = 130 * 2**20
    with Server(tmp_path) as running, closing(HTTPConnection("127.0.0.1", running.port)) as connection:
        headers = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(size)}
        connection.request("POST", "/import", (bytes(2**20) for _ in range(130)), headers)
        reply = connection.getresponse()
        assert reply.status == 413 and "a file of games 100 MB" in reply.read().decode()
