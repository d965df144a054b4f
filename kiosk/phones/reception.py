"""Answering phones' requests, one at a time."""

import secrets
from pathlib import Path

from msgspec import structs

from kiosk.commands.packs import intake
from kiosk.common.errors import KioskError
from kiosk.common.files import reason
from kiosk.language.sentence import plain_words
from kiosk.messages.phones import Look, News, PageResult, Pair, Phone, Submit, stamp
from kiosk.messages.reply import Reply
from kiosk.messages.request import TABLE, Line, Request
from kiosk.packs.pack_files import pack_files
from kiosk.packs.tables.folder import table_files
from kiosk.phones import pages
from kiosk.phones.actions import ACTIONS
from kiosk.phones.visit import Forbidden, Stale, Visit
from kiosk.play import Play
from kiosk.store import phones
from kiosk.store.transfer import import_backup

REMEMBERED = 500  # forms that have been acted on
_UNPAIRED = PageResult(401, "This phone is not paired.")


class Reception:
    """Checks each pass, and takes each form to the game."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._run = secrets.token_hex(4)  # a form drawn before a restart may have been acted on
        self._done: dict[tuple[int, str], str] = {}
        self.for_table: list[Reply] = []
        """What the table should be shown and told. Whoever does that clears it."""

    def news(self) -> News:
        return News(
            tuple(phones.paired(self._play.store)), f"{self._run}-{self._play.audience.turns}"
        )

    def answer(self, request: Pair | Look | Submit) -> PageResult:
        try:
            if isinstance(request, Pair):
                return self._pair(request)
            phone = next((p for p in self.news().phones if p.digest == request.digest), None)
            if phone is None:
                return _UNPAIRED
            phones.note_use(self._play.store, phone)
            if isinstance(request, Look):
                return self._look(Visit(self._play, phone, request.query), request.page)
            return self._submit(phone, request)
        except Forbidden as error:
            return PageResult(403, str(error))
        except KioskError as error:
            return PageResult(409 if isinstance(error, Stale) else 422, str(error))

    def _pair(self, request: Pair) -> PageResult:
        play = self._play
        if (role := play.pairing.role(request.code)) is None:
            return PageResult(
                404, "That link has been used, or is too old. Ask the kiosk for another."
            )
        if not request.digest:
            return PageResult(values={"role": role})
        if play.store.unsaved:
            raise KioskError(f"{play.store.unsaved}, so no phone can be paired.")
        with play.store.transaction():
            phone = phones.add(play.store, role, request, play.settings.kiosk.guest)
        play.pairing.spend(request.code)
        whose = "The GM's" if phone.role == "gm" else "A player's"
        self.for_table.append(
            play.audience.announce("Phones", "Paired", f"{whose} phone is paired.")
        )
        return PageResult(values={"new": phone.digest == request.digest})

    def _look(self, visit: Visit, page: str) -> PageResult:
        values = pages.PAGES[page](visit) | pages.common(visit)
        return PageResult(values=values | {"run": self._run, "version": self.news().version})

    def _submit(self, phone: Phone, request: Submit) -> PageResult:
        play, visit = self._play, Visit(self._play, phone, request.fields)
        # Other words under an old number are new: they were typed after a reply was lost.
        sent = phone.id, stamp(request.once, sorted(request.fields.items()))
        if sent in self._done:
            return PageResult(message=self._done[sent], values={"repeated": True})
        if not request.once.startswith(self._run):
            raise Stale("The kiosk has restarted. See whether this was done, then send it again.")
        if request.fields.get("campaign") != str(play.view.info.id):
            raise Stale(f"The kiosk now has {play.view.info.name} open. Nothing was done.")
        if request.upload:
            visit.only_gm()
            message = self._upload(request)
        elif request.action == "remove":
            message = self._remove(visit)
        else:
            play.refresh(phone.seat)
            message = self._act(visit, ACTIONS[request.action](visit))
        self._done[sent] = message
        if len(self._done) > REMEMBERED:
            del self._done[next(iter(self._done))]
        return PageResult(message=message)

    def _act(self, visit: Visit, said: Request | Line) -> str:
        play = self._play
        # Anyone may pause the whole table.
        asked = said.command if isinstance(said, Request) else " ".join(plain_words(said.text))
        if asked in ("pause", "resume"):
            self.for_table.append(play.turn(Request(asked)))
            return ""
        if play.state_of(TABLE).paused:
            raise KioskError("The game is paused.")
        if asked == "switch campaign" and isinstance(said, Request):
            visit.only_gm()
            self.for_table.append(reply := play.turn(said))  # it is the kiosk that switches
        else:
            reply = play.turn(structs.replace(said, seat=visit.phone.seat))
            news, lapsed = reply.for_table, play.lapsed_at_table()
            if news and lapsed:
                news = structs.replace(news, asks=lapsed.asks, offers=lapsed.offers)
            self.for_table += filter(None, [news or lapsed])
        if reply.refused:
            raise KioskError(reply.card.detail or reply.say)
        return ""

    def _remove(self, visit: Visit) -> str:
        visit.only_gm()
        folders, fields = self._play.folders, visit.fields
        tables = (
            each.path for each in table_files(folders.tables) if each.key == fields.get("table")
        )
        path = next(tables, None) or pack_files(folders.packs).get(fields.get("pack", ""))
        if not (path and path.is_relative_to(folders.data)) or self._play.settings.kiosk.guest:
            raise KioskError("That file cannot be removed.")
        try:
            intake.set_aside(path, folders)
        except OSError as error:
            raise KioskError(f"{path.name} cannot be removed: {reason(error)}.") from error
        self._play.audience.turns += 1
        return f"{path.name} is removed."

    def _upload(self, request: Submit) -> str:
        play, source = self._play, Path(request.upload)
        name = intake.plain_name(request.fields["name"])
        if play.store.unsaved:
            raise KioskError(f"{play.store.unsaved}. Nothing was kept.")
        if request.action == "upload":
            news = intake.take(
                source, name, play.folders, play.is_phrase, clash=request.fields.get("clash", "")
            )
        else:
            done = import_backup(source.rename(source.with_name(name)), play.store, play.folders)
            news = " ".join(each.news for each in done)
        play.audience.turns += 1
        return news
