"""Only the editor's own page, at its printed address, is answered."""

import json
import re
import urllib.request

import psutil
import pytest

from editing import HOST, TOKEN, EditorClient, start_command
from editor_probes import WEST, read_all
from games import edit
from support import run


@pytest.mark.parametrize("path", ["", "api/state", "wrong/api/state", f"{TOKEN}x/", "é/"])
def test_the_token_is_needed(sample, path):
    response = EditorClient(sample).http.get(f"http://{HOST}/{path}")
    assert response.status_code == 403
    assert TOKEN not in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "games.example:8000"},
        {"Host": "127.0.0.1:8001"},
        {"Origin": "http://games.example"},
        {"Origin": "http://127.0.0.1:8001"},
        {"Origin": "null"},
    ],
)
def test_other_hosts_and_origins_are_refused(sample, headers):
    client, before = EditorClient(sample), read_all(sample)
    assert client.get("api/state", headers=headers).status_code == 403
    assert client.post("edits/probe-hex", WEST, headers=headers).status_code == 403
    assert read_all(sample) == before


@pytest.mark.parametrize(
    "path", ["game.yaml", "../server.py", "%2e%2e/server.py", "viewer/__init__.py", "tiles/hexes.csv/0/0/0"]
)
def test_no_address_names_a_file_beyond_the_page_s_own(sample, path):
    assert EditorClient(sample).get(path).status_code == 404


def test_a_tile_beyond_the_picture_is_not_found(sample):
    client = EditorClient(sample)
    (map,) = client.get("api/state").json["game"]["maps"]
    codes = [
        client.get(f"{map['picture']['url']}/{at}").status_code for at in ("0/0/0", "0/9/0", "99999/0/0")
    ]
    assert codes == [200, 404, 404]


def test_a_wrong_request_is_explained(sample):
    client = EditorClient(sample)
    assert client.refuse("probe-hex", hex="0101")["message"] == "terrain: Field required"
    assert client.post("edits/nothing").status_code == 404
    assert client.get("api/edits/probe-river").status_code == 404


def test_the_page_may_load_nothing_from_elsewhere(sample):
    policy = EditorClient(sample).get("").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not re.search(r"unsafe|http|\*", policy)


def test_the_command_listens_on_loopback_and_a_kill_loses_nothing(sample):
    edit(sample / "game.yaml", "units: units.csv", "units: ../units.csv")
    (sample / "units.csv").rename(sample.parent / "units.csv")
    process, address = start_command(sample)
    try:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", address)
        listening = psutil.Process(process.pid).net_connections()
        assert {connection.laddr.ip for connection in listening} <= {"127.0.0.1"}
        request = json.dumps({"path": ["units", 0], "rows": "UnitRow"}).encode()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.open(f"{address}api/edits/copy-to-csv", request).close()
    finally:
        process.kill()
        process.communicate()
    assert "units: units.csv" in (sample / "game.yaml").read_text()
    assert run("check", sample).exit_code == 0


def test_a_file_is_not_a_game_s_folder(sample):
    result = run("edit", sample / "units.csv", "--no-browser")
    assert (result.exit_code, "name a game's folder" in result.output) == (2, True)
