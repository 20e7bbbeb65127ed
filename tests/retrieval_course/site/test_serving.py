"""`retrieval-course serve`."""

import mimetypes
import threading
from http.client import HTTPConnection

import pytest

from retrieval_course.cli import main
from retrieval_course.site import serving


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    (tmp_path / "python").mkdir()
    for name in ["index.html", "a.js", "python/a.wasm", "class.toml", "marks.csv"]:
        (tmp_path / name).write_text(name)
    with serving.listen(tmp_path, 0, room=False) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def get(server, path):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.status, response.headers.get_content_type()


def test_it_is_local_and_gives_the_right_types_whatever_the_system_says(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/") == (200, "text/html")
    assert get(server, "/a.js?v=1") == (200, "text/javascript")
    assert get(server, "/python/a.wasm") == (200, "application/wasm")


def test_an_instructors_files_and_listings_are_not_served(server):
    assert {get(server, path)[0] for path in ["/class.toml", "/marks.csv", "/python/"]} == {404}


def test_a_busy_port_and_a_folder_with_no_site_are_named(server, tmp_path, capsys):
    assert main(["serve", str(tmp_path), "--port", str(server.server_port)]) == 1
    assert "Choose another with --port" in capsys.readouterr().err
    assert main(["serve", str(tmp_path / "python"), "--port", "0"]) == 1
    assert "holds no site" in capsys.readouterr().err


def test_a_folder_may_begin_with_a_tilde(tmp_path, monkeypatch, capsys):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert main(["serve", "~/empty"]) == 1
    assert f"{tmp_path / 'empty'} holds no site" in capsys.readouterr().err


def test_only_a_room_asks_for_every_interface(tmp_path, monkeypatch):
    (tmp_path / "index.html").touch()
    monkeypatch.setattr(serving, "Server", lambda address, _: address)  # Nothing is bound.
    assert serving.listen(tmp_path, 8000, room=True) == ("0.0.0.0", 8000)
