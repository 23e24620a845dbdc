"""Someone who uses a running site's pages and forms, and keeps its cookies."""

import httpx

from tests.support.processes import PATIENCE


class Visitor(httpx.Client):
    def __init__(self, url, *, address="192.0.2.1"):
        """The address counts where the site is told that it is behind a proxy."""
        super().__init__(
            base_url=url,
            headers={"X-Forwarded-For": address},
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # there is no TLS, and loading the roots is slow
        )

    def read(self, path):
        page = self.get(path)
        assert page.status_code == 200, f"{path} gave {page.status_code}"
        return page.text

    def submit(self, path, **fields):
        if "csrftoken" not in self.cookies:
            self.read(path)
        return self.post(path, data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields})
