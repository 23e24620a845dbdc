"""A real timestamp authority, `openssl ts`, behind the loopback stand-in."""

import shutil
import subprocess

import pytest

from tests.support.internet import Reply

_CONFIG = """
[req]
distinguished_name = name
[name]
[root]
basicConstraints = critical,CA:TRUE
keyUsage = critical,keyCertSign
[stamping]
keyUsage = critical,digitalSignature
extendedKeyUsage = critical,timeStamping
[tsa]
default_tsa = ours
[ours]
serial = serial
signer_cert = tsa.pem
signer_key = tsa.key
signer_digest = sha256
default_policy = 1.2.3.4.1
digests = sha256
ess_cert_id_alg = sha256
"""


class Authority:
    def __init__(self, folder):
        if not shutil.which("openssl"):
            pytest.skip("It needs the openssl program on PATH.")
        self._folder, self.root = folder, folder / "root.pem"
        (folder / "openssl.cnf").write_text(_CONFIG)
        new = "req -config openssl.cnf -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        self.run(f"{new} -x509 -extensions root -subj /CN=Root -keyout root.key -out root.pem")
        self.run(f"{new} -subj /CN=Stamps -keyout tsa.key -out tsa.csr")
        self.run(
            "x509 -req -in tsa.csr -CA root.pem -CAkey root.key -set_serial 2 -out tsa.pem "
            "-extfile openssl.cnf -extensions stamping"
        )

    def run(self, arguments, given=None):
        command = ["openssl", *arguments.split()]
        done = subprocess.run(command, cwd=self._folder, input=given, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def stamp(self, query):
        (self._folder / "query.tsq").write_bytes(query)
        return self.run("ts -reply -config openssl.cnf -queryfile query.tsq")

    def answer(self, request):
        assert request.headers["content-type"] == "application/timestamp-query"
        return Reply(
            self.stamp(request.body), headers={"Content-Type": "application/timestamp-reply"}
        )
