import socket
import subprocess
import sys
from urllib.parse import urlsplit


def test_the_demo_serves_loopback_and_leaves_nothing_after_ctrl_c(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("MARCHLANDS_DATABASE", str(tmp_path / "real-games.db"))
    monkeypatch.setenv("MARCHLANDS_SHARDS", "not the demo's business")
    demo = launch(sys.executable, "-m", "bot", "demo")
    assert urlsplit(demo.address).hostname == "127.0.0.1"
    assert [each.name for each in tmp_path.glob("**/*.db")] == ["demo.db"]
    assert (demo.ctrl_c(), demo.process.returncode) == ("", 0)
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = [sys.executable, "-m", "bot", "demo", "--port", port]
        ended = subprocess.run(line, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr == f"marchlands: port {port} is not free: choose another --port\n"
