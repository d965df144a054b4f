"""What each seat was last told, and the news that reaches the table from another."""

from collections import deque

from msgspec import structs

from kiosk.common.wording import sentences
from kiosk.dialog.build_reply import build_reply, for_table
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.command_table import CommandTable
from kiosk.dialog.context import Context, Seat
from kiosk.dialog.conversation import Conversation
from kiosk.dialog.forms import TurnResult
from kiosk.dialog.result import CommandResult
from kiosk.dialog.status_bar import status_bar
from kiosk.messages.reply import Card, Reply
from kiosk.messages.request import TABLE

NEWS = 3  # cards


class Audience:
    """Every seat's conversation and last reply. None of it is stored."""

    def __init__(self, commands: CommandTable, context: Context) -> None:
        self._commands, self._context = commands, context
        self._talks: dict[str, Conversation] = {}
        self.replies: dict[str, Reply] = {}
        self.turns = 0
        """Counts all that might change what a phone shows."""
        self._news: deque[tuple[int, Card]] = deque(maxlen=NEWS)  # each with its turn
        self._answered: dict[str, int] = {}  # the turn of each seat's last reply

    def talk(self, seat: str) -> Conversation:
        if seat not in self._talks:
            self._talks[seat] = Conversation(self._commands, self._context, Seat(seat))
        return self._talks[seat]

    def tell(self, talk: Conversation, outcome: TurnResult, news: str = "") -> Reply:
        """The seat's reply. If the turn was part of the story, the table is told too."""
        reply = build_reply(talk, outcome)
        reply = structs.replace(reply, say=sentences(reply.say, news)) if news else reply
        self.turns += 1
        self._answered[reply.audience] = self.turns
        if outcome.in_story:
            public = for_table(outcome, self._context.settings.speech.terse)
            self._news.appendleft((self.turns, public.card))
            if reply.audience != TABLE:
                reply = structs.replace(reply, for_table=self._tell_table(public))
        self.replies[reply.audience] = reply
        return reply

    def news(self, seat: str = "") -> list[Card]:
        """What has happened in the story since this seat was last answered, the newest first."""
        return [card for turn, card in self._news if turn > self._answered.get(seat, 0)]

    def announce(self, title: str, verdict: str, detail: str) -> Reply:
        """News for the table that is no part of the story."""
        self.turns += 1
        return self._tell_table(Reply("news", detail, Card(title, verdict, detail)))

    def forget_phones(self) -> None:
        """Another story is open, and what they were last told is of the old one."""
        self._news.clear()
        self._talks = {TABLE: self.talk(TABLE)}
        self.replies = {seat: each for seat, each in self.replies.items() if seat == TABLE}

    def _tell_table(self, news: Reply) -> Reply:
        """The table's own question stays open."""
        seat, last, view = self.talk(TABLE).seat, self.replies[TABLE], CampaignView(self._context)
        if seat.state.paused:
            return structs.replace(last, say="")
        offers = last.offers if last.asks else self._commands.next_steps(view.campaign)
        seat.last, seat.last_slip = CommandResult(news.card, news.speech), None
        status = status_bar(view, seat.state)
        self.replies[TABLE] = structs.replace(
            news, asks=last.asks, offers=offers, status_bar=status
        )
        return self.replies[TABLE]
