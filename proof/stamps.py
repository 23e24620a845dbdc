"""RFC 3161 timestamps. What is stamped is the hash of an entry, as 64 ASCII characters."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from cryptography import x509
from rfc3161_client import (
    HashAlgorithm,
    TimeStampRequest,
    TimestampRequestBuilder,
    VerificationError,
    VerifierBuilder,
    decode_timestamp_response,
)

Roots = Sequence[x509.Certificate]


class BadStamp(Exception):
    """The message names the cause, for the user."""


def read_roots(path: Path) -> Roots:
    try:
        raw = path.read_bytes()
        if b"-----BEGIN" in raw:
            return x509.load_pem_x509_certificates(raw)
        return [x509.load_der_x509_certificate(raw)]
    except OSError as error:
        raise BadStamp(f"Can't read {path}: {error.strerror}.") from error
    except ValueError as error:
        raise BadStamp(f"{path} holds no certificate, in PEM or DER.") from error


def request_for(head: str) -> TimeStampRequest:
    return (
        TimestampRequestBuilder().data(head.encode()).hash_algorithm(HashAlgorithm.SHA256).build()
    )


def check_stamp(reply: bytes, head: str, roots: Roots, *, nonce: int | None = None) -> datetime:
    """With no roots, only that it is a stamp of this hash is checked, and not who signed it."""
    try:
        response = decode_timestamp_response(reply)
        if response.status != 0:
            raise BadStamp("The authority did not grant it.")
        info = response.tst_info
        if info.message_imprint.message != request_for(head).message_imprint.message:
            raise BadStamp("It is a stamp of something else.")
        if nonce is not None and info.nonce != nonce:
            raise BadStamp("It answers another request.")
        if roots:
            VerifierBuilder(roots=list(roots)).build().verify_message(response, head.encode())
    except VerificationError as error:
        raise BadStamp("It is not signed under any of the trusted certificates.") from error
    except ValueError as error:
        raise BadStamp("It is not an RFC 3161 timestamp.") from error
    return info.gen_time
