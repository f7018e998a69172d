"""Who may ask, and what a browser may do with the answer. The page shows a picture of someone's home."""

from urllib.parse import quote

from flask import Flask, Response, abort, redirect, request
from werkzeug import Response as AnyResponse

from webui.serving.pairing import Pairing

_LOOPBACK = ("127.0.0.1", "localhost")
_COOKIE = "__Host-kibitzer"
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=(), geolocation=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, pairing: Pairing | None) -> None:
    """Puts every route behind the guards. With a pairing, nothing is served without its token."""
    hosts = {*_LOOPBACK, *(pairing.addresses + pairing.names if pairing else ())}

    @app.before_request
    def check() -> AnyResponse | None:
        # A foreign name that leads here is another site's way of reading our answers (DNS rebinding).
        if request.host.lower().partition(":")[0] not in hosts:
            abort(403, "Kibitzer answers only at this computer's own address. Use the link that it printed.")
        if request.method not in ("GET", "HEAD") and _from_another_site():
            abort(403, "Only Kibitzer's own page may change the table.")
        return _check_token(pairing) if pairing else None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _from_another_site() -> bool:
    """Browsers send at least one of these headers with every write. A script sends neither, and is let through."""
    own = f"{request.scheme}://{request.host}"
    return (
        request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        or request.headers.get("Origin", own) != own
    )


def _check_token(pairing: Pairing) -> AnyResponse | None:
    if request.method == "GET" and pairing.accepts(request.args.get("token", "")):
        # The token moves into a cookie, out of the address bar.
        response = redirect(quote(request.path))
        response.set_cookie(_COOKIE, pairing.token, max_age=_YEAR, secure=True, httponly=True, samesite="Lax")
        return response
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if not (pairing.accepts(request.cookies.get(_COOKIE, "")) or pairing.accepts(bearer)):
        abort(403, "This device is not paired. Scan the QR code that Kibitzer shows on the computer.")
    return None
