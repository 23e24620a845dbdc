"""The real sockets and TLS, against servers on loopback."""

import shutil
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sources.net.fetcher import Down
from sources.net.network import RealNetwork
from sources.web import SourceError
from tests.support.internet import Reply


class NamedLoopback(RealNetwork):
    def resolve(self, host, *, timeout):
        return ["127.0.0.1"]


class EchoHost(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.headers["Host"].encode()
        self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))


@pytest.fixture
def secure_site(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("openssl is needed to make a certificate")
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        " -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=DNS:orrin.example"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    with HTTPServer(("127.0.0.1", 0), EchoHost) as server:
        server.names, server.certificate = [], str(tmp_path / "cert.pem")
        context.sni_callback = lambda connection, name, context: server.names.append(name)
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_the_certificate_is_checked_against_the_name(make_fetcher, secure_site, monkeypatch):
    fetcher = make_fetcher(network=NamedLoopback(), allowed=["orrin.example", "other.example"])
    place = f"orrin.example:{secure_site.server_port}"
    with pytest.raises(Down, match="certificate"):
        fetcher.get(f"https://{place}/")
    monkeypatch.setenv("SSL_CERT_FILE", secure_site.certificate)
    assert fetcher.get(f"https://{place}/").body == place.encode()
    with pytest.raises(Down, match="certificate"):
        fetcher.get(f"https://other.example:{secure_site.server_port}/")
    assert secure_site.names == ["orrin.example"] * 3 + ["other.example"]


def test_a_missing_file_of_certificates_is_explained(fetcher, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with pytest.raises(SourceError, match="SSL_CERT_FILE"):
        fetcher.get("https://orrin.example/")


def test_proxy_settings_are_ignored(make_fetcher, internet, secure_site, monkeypatch):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{secure_site.server_port}")
    monkeypatch.setenv("no_proxy", "")
    internet.serve("/news", Reply("Hello"))
    fetcher = make_fetcher(network=None, allowed=[f"127.0.0.1:{internet.port}"])
    assert fetcher.get(f"{internet.base}/news").body == b"Hello"


def test_the_resolver_tells_a_missing_name_from_its_own_failure(monkeypatch):
    released = threading.Event()

    def look_up(host, *details, **more):
        if host == "slow.example":
            released.wait(5)
        if code := {"gone.example": socket.EAI_NONAME, "odd.example": socket.EAI_AGAIN}.get(host):
            raise socket.gaierror(code, "Failed")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("192.0.2.1", 0))] * 2

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    assert RealNetwork().resolve("orrin.example", timeout=5) == ["192.0.2.1"]
    assert RealNetwork().resolve("gone.example", timeout=5) == []
    with pytest.raises(socket.gaierror):
        RealNetwork().resolve("odd.example", timeout=5)
    with pytest.raises(TimeoutError):
        RealNetwork().resolve("slow.example", timeout=0.01)
    released.set()
