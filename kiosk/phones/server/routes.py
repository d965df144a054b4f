"""The page's addresses. Each asks the main loop, and draws what it answers."""

import re
import secrets
import tempfile
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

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
from kiosk.common.text import clean_lines
from kiosk.messages.phones import Look, PageResult, Pair, Submit, digest, stamp
from kiosk.messages.reply import Board
from kiosk.phones.server import guards
from kiosk.phones.server.kiosk_link import KioskLink

_PAGES = ("play", "character", "journal", "story", "gm", "fight", "files", "file", "phones")
_FORMS = (
    "say", "answer", "button", "roll", "write", "secret", "deal", "foe", "melee", "exchange",
    "remove",
)  # fmt: skip
_QUERY = ("who", "q", "page", "table", "pack")
_DEVICES = ("iPhone", "iPad", "Android", "Windows", "Macintosh", "Linux")
_TOLD = {
    "again": "That had been sent already, and was done once.",
    "removed": "It is removed. A copy is kept in backups/replaced.",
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
    app.jinja_env.globals.update(stamp=stamp, by_name=_by_name, most_upload=guards.MOST_UPLOAD)
    app.before_request(site.admit)
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, _refusal)
    app.add_url_rule("/", "home", site.page)
    app.add_url_rule(f"/<any{_PAGES}:name>", "page", site.page)
    app.add_url_rule(f"/do/<any{_FORMS}:action>", "act", site.act, methods=["POST"])
    app.add_url_rule(f"/do/<any{_UPLOADS}:action>", "upload", site.upload, methods=["POST"])
    app.add_url_rule("/download/<any(story, gm, json, backup):kind>", "download", site.download)
    app.add_url_rule("/now", "now", lambda: Response(link.news.version, mimetype="text/plain"))
    app.add_url_rule("/<string(length=8):code>", "pair", site.pair, methods=["GET", "POST"])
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
        """Only sending its form spends a link, since scanners and previews fetch it too."""
        caller, joining = request.remote_addr, request.method == "POST"
        if not (self._pairings.allows(caller) and self._all_pairings.allows()):
            abort(429)
        new, old = secrets.token_urlsafe(32), request.cookies.get(guards.COOKIE, "")
        device = next((each for each in _DEVICES if each in request.user_agent.string), "")
        pair = Pair(code, digest(new) * joining, digest(old), device)
        values = _checked(self._link.ask(pair)).values
        self._pairings.forgive(caller)
        self._all_pairings.forgive()
        if not joining:
            return render_template("join.html", **values)
        return _with_pass(redirect("/", 303), new if values["new"] else old)

    def page(self, name: str = "play") -> ResponseReturnValue:
        told = request.args.get("told", "")
        page = self._draw(
            name, _query(request.args), _TOLD.get(told, ""), told=bool(told), done=True
        )
        return _with_pass(page, request.cookies[guards.COOKIE])

    def act(self, action: str) -> ResponseReturnValue:
        """Whatever comes of it, the phone is back on the page that it was sent from."""
        fields = request.form.to_dict()
        page = fields["page"] if fields.get("page") in _PAGES else "play"
        query = _query(dict(parse_qsl(fields.get("query", ""))))
        answer = self._link.ask(Submit(g.digest, action, fields.get("once", ""), fields))
        if answer.status == 200 and action == "remove":
            return redirect("/files?told=removed", 303)
        if answer.status == 200:
            # Having chosen or written a character, a phone is shown that one.
            query = {} if query.get("who") == "0" else query
            query["told"] = "again" if answer.values.get("repeated") else "yes"
            return redirect(f"/{page}?{urlencode(query)}", 303)
        if answer.status in (401, 403):
            _checked(answer)
        # A field that was left as it was drawn must show today's words, and not those.
        typed = {k: v for k, v in fields.items() if fields.get(f"was {k}") != stamp(clean_lines(v))}
        return self._draw(page, query, answer.message, typed), answer.status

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
        typed: dict[str, str] | None = None,
        *,
        done: bool = False,
        told: bool = False,
    ) -> str:
        values = _checked(self._link.ask(Look(g.digest, page, query))).values
        return render_template(
            f"{page}.html",
            **values,
            here=page,
            message=message,
            done=done,
            told=told,
            query=urlencode(query),
            wanted=query,
            typed=typed or {},
            token=guards.form_token(request),
            once=lambda: f"{values['run']}-{secrets.token_hex(8)}",
        )


def _with_pass(answer: ResponseReturnValue, secret: str) -> Response:
    """Lax, since a phone's camera opens the first link as if from another site."""
    response = make_response(answer)
    response.set_cookie(guards.COOKIE, secret, _YEAR, httponly=True, samesite="Lax")
    return response


def _query(given: Mapping[str, str]) -> dict[str, str]:
    return {key: given[key][:300] for key in _QUERY if key in given}


def _by_name(text: str, board: Board) -> str:
    """The kiosk's board has room only for fighters' numbers."""
    names = {str(each.number): each.name for each in board.fighters}
    return re.sub(
        r"\b(Shield|Shielded by) (\d+)", lambda e: f"{e[1]} {names.get(e[2], e[2])}", text
    )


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
