"""The secret that lets a phone in, and the link that carries it."""

import secrets
from dataclasses import dataclass

BROWSER_WARNING = (
    "The browser will warn that the connection is not private, because this computer made its own certificate: "
    "choose Advanced (or Show Details) and go on."
)


@dataclass(frozen=True)
class Pairing:
    token: str
    addresses: tuple[str, ...]
    """This computer's addresses on its networks, the likeliest first."""
    names: tuple[str, ...] = ()
    """Its host names."""

    def accepts(self, offered: str) -> bool:
        return secrets.compare_digest(offered.encode(errors="replace"), self.token.encode())

    def link(self, address: str, port: int) -> str:
        return f"https://{address}:{port}/?token={self.token}"
