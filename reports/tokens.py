"""The secret part of a private address."""

import secrets


def new_token() -> str:
    return secrets.token_hex(16)
