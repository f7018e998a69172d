import http.client
import re
import signal
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

from webui.cli import main

KIBITZER = [sys.executable, "-c", "from webui.cli import main; main()", "--no-browser"]


def refusal(tmp_path, *options):
    result = subprocess.run([*KIBITZER, "--data", tmp_path, *options], capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_a_busy_port_gets_its_cure(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        line = refusal(tmp_path, "--port", str(busy.getsockname()[1]))
    assert "is busy" in line
    assert "--port" in line


def test_a_missing_source_gets_its_cure(tmp_path):
    assert "no such file" in refusal(tmp_path, "--port", "0", "--source", str(tmp_path / "gone.mp4"))


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there")
def test_the_page_is_served_until_ctrl_c_even_with_a_page_open(tmp_path):
    command = [*KIBITZER, "--data", tmp_path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])
            connection = http.client.HTTPConnection("127.0.0.1", port)
            connection.request("GET", "/")
            assert b"Try a sample" in connection.getresponse().read()
            connection.request("GET", "/api/events")
            events = connection.getresponse()
            assert events.readline().startswith(b"event:")
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


@pytest.mark.parametrize("arguments", [["--no-browser"], ["--help"]])
def test_a_missing_libgl_gets_its_cure(monkeypatch, arguments):
    def lacking(_name):
        raise ImportError("libGL.so.1: cannot open shared object file")

    monkeypatch.setattr("webui.cli.import_module", lacking)
    result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, "apt install libgl1" in result.stderr) == (1, True)
