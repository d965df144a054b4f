"""The page's addresses. Each asks the main loop, and draws what it answers."""

import secrets
import tempfile
from pathlib import Path

import fontpkg_atkinson_hyperlegible
import fontpkg_spectral
from flask import (
    Flask,
    Response,
    abort,
    g,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from kiosk.common.errors import KioskError
from kiosk.common.text import clean
from kiosk.messages.phones import Look, PageResult, Pair, Submit, digest, stamp
from kiosk.phones.server import guards
from kiosk.phones.server.kiosk_link import KioskLink

_PAGES = ("play", "character", "journal", "story", "gm", "fight", "files")
# For each form, the page to show once it is done.
_NEXT = dict.fromkeys(("say", "answer", "button", "roll", "deal"), "play")
_NEXT |= {
    "write": "character",
    "secret": "gm",
    "foe": "fight",
    "melee": "fight",
    "exchange": "fight",
}
_UPLOADS = ("upload", "import")
_FONTS = {
    "serif": fontpkg_spectral.ROOT / "files/Spectral-Medium.ttf",
    "serif-bold": fontpkg_spectral.ROOT / "files/Spectral-SemiBold.ttf",
    "sans": fontpkg_atkinson_hyperlegible.ROOT / "files/AtkinsonHyperlegible-Regular.ttf",
}
_OPEN = ("static", "font", "pair")  # these give nothing of the game
_YEAR = 365 * 24 * 3600
_MESSAGES = {
    401: "This phone is not paired. At the kiosk, say “pair a player”, and scan the code.",
    404: "There is no such page.",
    413: "That is too large. A table or a pack may have 1 MB, and a backup 32 MB.",
    429: "Too many tries. Wait a minute.",
}


def make_app(link: KioskLink, host: str, data: Path) -> Flask:
    app, site = Flask(__name__), _Site(link, host, data)
    app.config.update(MAX_CONTENT_LENGTH=guards.MOST_FORM, MAX_FORM_PARTS=200)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.before_request(site.admit)
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, _refusal)
    app.add_url_rule("/", "home", site.page)
    app.add_url_rule(f"/<any{_PAGES}:name>", "page", site.page)
    app.add_url_rule(f"/do/<any{tuple(_NEXT)}:action>", "act", site.act, methods=["POST"])
    app.add_url_rule(f"/do/<any{_UPLOADS}:action>", "upload", site.upload, methods=["POST"])
    app.add_url_rule("/download/<any(story, gm, json, backup):kind>", "download", site.download)
    app.add_url_rule("/now", "now", lambda: Response(link.news.version, mimetype="text/plain"))
    app.add_url_rule("/<string(length=8):code>", "pair", site.pair)
    app.add_url_rule(f"/font/<any{tuple(_FONTS)}:name>", "font", _font)
    return app


class _Site:
    """The views, and what they share."""

    def __init__(self, link: KioskLink, host: str, data: Path) -> None:
        self._link, self._host, self._data = link, host, data
        self._pairings, self._all_pairings = guards.RateLimit(10, 60), guards.RateLimit(60, 60)
        self._requests = guards.RateLimit(200, 5)

    def admit(self) -> None:
        if not guards.is_own_host(request, self._host):
            abort(400, "Use the address that the kiosk showed.")
        if not guards.is_same_origin(request):
            abort(403, "That came from another site.")
        if request.endpoint in _OPEN or request.routing_exception:
            return
        g.digest = digest(request.cookies.get(guards.COOKIE, ""))
        if not (phone := self._link.phone(g.digest)):
            abort(401)
        if not self._requests.allows(phone.id):
            abort(429)
        if request.endpoint in ("upload", "download"):
            if phone.role != "gm":
                abort(403, "That is for the GM.")
            request.max_content_length = guards.MOST_UPLOAD
        if request.method == "POST" and not guards.has_form_token(request):
            abort(403, "That form did not come from this page. Open the page again.")

    def pair(self, code: str) -> ResponseReturnValue:
        if request.method == "HEAD":
            return ""  # a preview must not use the link up
        caller = request.remote_addr
        if not (self._pairings.allows(caller) and self._all_pairings.allows()):
            abort(429)
        new = secrets.token_urlsafe(32)
        _checked(self._link.ask(Pair(code, digest(new))))
        self._pairings.forgive(caller)
        return _with_pass(redirect("/", 303), new)

    def page(self, name: str = "play") -> ResponseReturnValue:
        return _with_pass(self._draw(name, request.args.to_dict()), request.cookies[guards.COOKIE])

    def act(self, action: str) -> ResponseReturnValue:
        fields = request.form.to_dict()
        answer = self._link.ask(Submit(g.digest, action, fields.get("once", ""), fields))
        if answer.status == 200:
            subject = action == "write" and fields.get("who", "0") != "0"
            return redirect(f"/{_NEXT[action]}" + f"?who={_who(fields)}" * subject, 303)
        if answer.status in (401, 403):
            _checked(answer)
        # The same page again, with the reason and with all that was typed.
        page = fields.get("page", "")
        page = page if page in _PAGES else "play"
        query = {"who": _who(fields)} if action == "write" else {}
        # A field that was left as it was drawn must show today's words, and not those.
        fields = {k: v for k, v in fields.items() if fields.get(f"was {k}") != stamp(clean(v))}
        return self._draw(page, query, answer.message, action, fields), answer.status

    def upload(self, action: str) -> ResponseReturnValue:
        notes, status = [], 200
        files = [each for each in request.files.getlist("file") if each.filename]
        for number, file in enumerate(files):
            with tempfile.TemporaryDirectory() as scratch:
                file.save(path := Path(scratch, "upload"))
                fields = request.form.to_dict() | {"name": file.filename or ""}
                once = f"{fields.get('once', '')}-{number}"
                answer = self._link.ask(Submit(g.digest, action, once, fields, str(path)))
            notes.append(answer.message)
            status = max(status, answer.status)
        message = "\n".join(notes) if files else "Choose a file first."
        return self._draw("files", {}, message, done=status == 200), status

    def download(self, kind: str) -> ResponseReturnValue:
        from kiosk.phones.server.downloads import download  # here, since few evenings need it

        if _checked(self._link.ask(Look(g.digest, "files"))).values["unsaved"]:
            abort(409, "The kiosk cannot save its latest turns. Back up to a stick, from its menu.")
        try:
            return download(kind, self._data)
        except KioskError as error:
            abort(409, str(error))

    def _draw(
        self,
        page: str,
        query: dict[str, str],
        message: str = "",
        action: str = "",
        typed: dict[str, str] | None = None,
        done: bool = False,
    ) -> str:
        values = _checked(self._link.ask(Look(g.digest, page, query))).values
        return render_template(
            f"{page}.html",
            **values,
            here=page,
            message=message,
            done=done,
            typed={action: typed or {}},
            token=guards.form_token(request),
            once=lambda: f"{values['run']}-{secrets.token_hex(8)}",
        )


def _with_pass(answer: ResponseReturnValue, secret: str) -> Response:
    """Lax, since a phone's camera opens the first link as if from another site."""
    response = make_response(answer)
    response.set_cookie(guards.COOKIE, secret, _YEAR, httponly=True, samesite="Lax")
    return response


def _who(fields: dict[str, str]) -> str:
    return "".join(each for each in fields.get("who", "")[:9] if each in "0123456789") or "0"


def _checked(answer: PageResult) -> PageResult:
    if answer.status != 200:
        error = HTTPException(answer.message)
        error.code = answer.status
        raise error
    return answer


def _font(name: str) -> Response:
    return send_file(_FONTS[name], max_age=_YEAR)


def _refusal(error: HTTPException) -> ResponseReturnValue:
    own = error.description != type(error).description and error.code != 401
    message = error.description if own else _MESSAGES.get(error.code or 0, error.name)
    return render_template("refused.html", message=message), error.code or 500


def _with_headers(response: Response) -> Response:
    response.headers.update(guards.HEADERS)
    if request.endpoint not in ("static", "font"):
        response.headers["Cache-Control"] = "no-store"
    return response
