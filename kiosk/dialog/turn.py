"""What a command's function works with.

A function is run from the top on every input. A question with no answer yet raises `Ask`, and all
that the function did is thrown away. So nothing may be asked once the kiosk has rolled a die:
what a roll demands next is a new form, opened with `owe` or `then`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Protocol, TypeVar

from msgspec import structs

from kiosk.common.errors import KioskError
from kiosk.common.text import SEALED_LIMIT, TEXT_LIMIT
from kiosk.common.wording import capital, number, split_sentences
from kiosk.dialog import preferences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.dialog.context import Context, Seat
from kiosk.dialog.result import CommandResult
from kiosk.dialog.state import LOCK, Form
from kiosk.game.campaign import Matter, Subject, ref
from kiosk.game.characters import Character
from kiosk.game.events import AnyEvent, Happened, Narrated, Ref, Teller
from kiosk.game.journal import Entry
from kiosk.messages.reply import Card, Choice, Offer, Question, Slip, SlipKind
from kiosk.messages.request import AS, TABLE, THAT, UNCLEAR
from kiosk.rules import FACES, HouseRules
from kiosk.store import gm_lock
from kiosk.store.journal import JournalRow
from kiosk.store.vault import Secret

YES_OR_NO = (Choice("yes", "Yes", words=("confirm",)), Choice("no", "No"))
KIOSK_ROLLS = "kiosk rolls"
THROWN = "thrown"  # the faces that a player gave along with the command
_FACES = tuple(Choice(str(face), str(face)) for face in FACES)


class Refusal(KioskError):
    """This cannot be done, for the reason given. Nothing changes."""


@dataclass
class Ask(Exception):
    """A question has no answer yet, so the form stops here and waits."""

    question: Question
    card: Card | None
    preface: str = ""
    aloud: Literal["labels", "numbers", "none"] = "none"  # how the choices are read out
    prepared: Sequence[str] = ()
    record: bool = False  # a dictated answer keeps its recording
    continuous: bool = False  # one of a run of answers, asked for in silence until `stop`
    offers: tuple[Offer, ...] = ()
    to_pick: Sequence[str] = ()  # for "you pick", in place of the suggestions
    complaint: str = ""  # about the answer just given


@dataclass
class Retry(Exception):
    """An answer will not do, so its question is asked again."""

    key: str
    reason: str


@dataclass
class Later(Exception):
    """Keep this form's answers, but for `key`, as a pending matter."""

    key: str
    told: CommandResult


class Instead(Exception):
    """As things stand, the request is one for another command."""

    def __init__(self, command: str, **answers: str) -> None:
        self.form = Form(command, answers, brief=True)


class Identified(Protocol):
    """Anything with an id, by which a list of choices can refer to it."""

    @property
    def id(self) -> int: ...


Item = TypeVar("Item", bound=Identified)
Word = TypeVar("Word", bound=str)


def too_long(limit: int) -> str:
    advice = "Shorten it, or say skip to keep it as a note."
    return f"That is too long: the limit here is {limit} characters. {advice}"


def options(*values: str) -> list[Choice]:
    return [Choice(value, capital(value)) for value in values]


class Turn(CampaignView):
    """One run of one form, on its own copy of the campaign. It is saved if the function returns."""

    def __init__(self, context: Context, seat: Seat, form: Form) -> None:
        super().__init__(context, seat, form.answers.get(AS, ""), own=True)
        self.context, self.store, self.seat, self.state = context, context.store, seat, seat.state
        self.form, self.answers = form, form.answers
        self.card: Card | None = None
        """Shown beside the questions that follow."""
        self.offers: tuple[Offer, ...] = ()
        self.entries: list[Entry] = []
        self.rewrites: dict[int, tuple[JournalRow, Entry | None]] = {}
        self.slips: list[Slip] = []
        self.printable: Slip | None = None
        self.follow_ups: list[Form] = []
        self.dice_keys = [KIOSK_ROLLS, THROWN]
        """The answers that hold dice, which `again` must not reuse."""
        self.rolled = False
        self.final = False
        """True if this cannot be undone, as when a seal is made or broken."""
        self.skip_undo = False
        """True if `undo` should skip this turn."""
        self.drops_words = False
        """True if the form ends with its words unused, so that `undo` should open it again."""
        self.preferences = preferences.chosen(self.store)
        self.milestone = False
        """True if a backup should be made at once."""
        self.restore: Path | None = None
        """A database to load once this turn is committed."""
        self.unused_faces = self.answers.get(THROWN, "").strip(UNCLEAR).split()
        self.used_own_dice = False
        self._drawn = False
        self._dice: list[int] = []
        self._scripted = self._physical = False

    @property
    def recordings(self) -> list[str]:
        """The files that hold this form's dictated answers."""
        kept = (self.answers.get(f"recording of {key}") for key in self.answers)
        return [*self.form.recordings, *filter(None, kept)]

    @property
    def your(self) -> str:
        """Whose a Binding or a debt is. In a party, nobody is "you"."""
        campaign = self.campaign
        return f"{campaign.hero.name}'s" if campaign.has_party or AS in self.answers else "Your"

    @property
    def house(self) -> HouseRules:
        return HouseRules(**structs.asdict(self.settings.rules) | self.campaign.house)

    def has(self, key: str) -> bool:
        """Whether this has been answered, even if at too great a length."""
        return key in self.answers or key in self.form.overlong

    def choose(
        self,
        key: str,
        prompt: str,
        choices: Sequence[Choice],
        default: str | None = None,
        *,
        hint: str = "",
        aloud: Literal["labels", "numbers", "none"] = "labels",
        preface: str = "",
    ) -> str:
        """The value of one choice. With no default, `skip` leaves the form."""
        if self.answers.get(key) not in [choice.value for choice in choices]:
            question = Question(key, prompt, "choice", tuple(choices), default, hint)
            raise self._ask(Ask(question, self.card, preface, aloud))
        return self.answers[key]

    def one_of(
        self, key: str, prompt: str, values: Sequence[Word], name: Callable[[Word], str]
    ) -> Word:
        """As `choose`, for values of a narrower type than any string."""
        chosen = self.choose(key, prompt, [Choice(each, name(each)) for each in values])
        return next(each for each in values if each == chosen)

    def confirm(self, prompt: str, key: str = "confirm", preface: str = "") -> bool:
        return self.choose(key, prompt, YES_OR_NO, "no", aloud="none", preface=preface) == "yes"

    def pick(
        self,
        key: str,
        prompt: str,
        items: Sequence[Item],
        describe: Callable[[Item], tuple[str, str]],
        *,
        always: bool = False,
    ) -> Item:
        """One of `items`, each described by a label and a note. One alone is not asked for."""
        if not items:
            raise Refusal("There is nothing to choose from.")
        if len(items) == 1 and key not in self.answers and not always:
            return items[0]
        by_value = {f"#{item.id}": item for item in items}
        choices = [
            Choice(value, *describe(item), number=getattr(item, "number", 0))
            for value, item in by_value.items()
        ]
        return by_value[self.choose(key, prompt, choices, aloud="numbers")]

    def member(self, key: str, prompt: str) -> Character:
        """One of the characters in play, for whom this seat may act."""
        if self.own_only:
            return self.campaign.hero
        return self.pick(key, prompt, self.campaign.cast, lambda each: (each.name, ""))

    def text(
        self,
        key: str,
        prompt: str,
        suggestions: Iterable[str] = (),
        default: str | None = "",
        *,
        hint: str = "",
        current: str = "",
        limit: int = TEXT_LIMIT,
        preface: str = "",
        record: bool = False,
        needed: bool = True,
        continuous: bool = False,
        to_pick: Sequence[str] = (),
    ) -> str:
        """Free words. If they are not `needed`, a command given in one breath does without."""
        if self.answers.get(key) == THAT:
            if 0 < len(words := self.that()) <= limit:
                return words
            raise Retry(key, "I do not have those words.")
        if len(self.answers.get(key, "")) > limit:
            self.form.overlong[key], self.form.written = self.answers[key], True
            raise Retry(key, too_long(limit))
        if self.form.brief and not needed and not self.has(key):
            return default or ""
        if key not in self.answers:
            current = self.form.overlong.get(key, current)
            fitting = dict.fromkeys(each for each in suggestions if 0 < len(each) <= limit)
            choices = tuple(Choice(each, each) for each in fitting)
            question = Question(key, prompt, "text", choices, default, hint, current, limit)
            ask = Ask(question, self.card, preface, record=record, continuous=continuous)
            raise self._ask(replace(ask, to_pick=to_pick))
        return self.answers[key]

    def that(self, rolled: bool = True) -> str:
        """The last sentence narrated, which then leaves the narration, or a table's last result."""
        for row in (each for each in self.latest(1) if not each.struck):
            if isinstance(event := row.entry.event, Narrated):
                *kept, last = split_sentences(event.words)
                if kept:
                    self.rewrite(row, words=" ".join(kept))
                else:
                    self.erase(row)
                return last
            if rolled and (word := (row.entry.result or {}).get("word")):
                return str(word)
        return ""

    def words(self, key: str) -> str:
        """Free words that are never asked for, such as a roll's purpose."""
        given = self.answers.get(key, "")
        return capital(self.that(rolled=False) if given == THAT else given)

    def secret(
        self,
        key: str,
        prompt: str,
        prepared: Sequence[str] = (),
        optional: bool = False,
        limit: int = SEALED_LIMIT,
    ) -> str:
        """A GM's private words. The form holds only their row in the vault."""
        self.only_gm()
        self.form.secret = True
        self.form.drafts = list(dict.fromkeys((*self.form.drafts, key)))
        if key not in self.answers:
            listed = f", or give a number from the prepared list (1 to {len(prepared)})"
            hint = f"Type it unseen{listed * bool(prepared)}."
            default = "" if optional else None
            question = Question(key, prompt, "secret", (), default, hint, "", limit, len(prepared))
            raise self._ask(Ask(question, self.card, prepared=prepared))
        return self.store.vault.words(int(self.answers[key])) if self.answers[key] else ""

    def play_as(self, character: Character) -> None:
        """At a table, a phone's choice of character is its own."""
        if self.own_only:
            self.state.character, character.retired = character.id, False
            self.campaign.act_as(character.id)
        if self.seat.name == TABLE or not (self.campaign.table and self.campaign.active):
            self.campaign.activate(character)

    def sequence(self, key: str, prompt: str) -> str:
        """A sequence of buttons, as its digest."""
        if key not in self.answers:
            hint = "Press the buttons, then OK. Nothing shows."
            card = Card("The GM's lock", "For the GM alone", "Players, look away.")
            raise self._ask(Ask(Question(key, prompt, "lock", hint=hint), card))
        return self.answers[key]

    def act_for(self, character: int | None) -> None:
        """Go no further, if that is a character for whom this seat may not act."""
        if self.own_only and character and character != self.state.character:
            raise Refusal(f"That is for {self.campaign.character(character).name}, or the GM.")

    def only_gm(self) -> None:
        if self.seat.role == "player":
            raise Refusal("That is for the GM.")

    def unlock(self) -> None:
        """Go no further until any lock has been opened. It guarded the pairing of a GM's phone."""
        self.only_gm()
        if self.seat.role != "gm" and gm_lock.is_set(self.store):
            tried = self.sequence(LOCK, "GM, open the lock.")
            if not gm_lock.opens(self.store, tried):
                raise Retry(LOCK, "The lock has been changed.")

    def roll(self, key: str, what: str, count: int = 1) -> list[int]:
        """Dice from the kiosk or, with physical dice, from the player."""
        if count == 1:
            return [self._die(key, f"{what}: what did you roll?", 1) or self.draw()]
        prompts = [f"{what}: roll {number(count)} dice. What do they show?"]
        prompts += [f"And die {number(n)} of {number(count)}?" for n in range(2, count + 1)]
        return [
            self._die(f"{key} {at + 1}", prompt, count - at) or self.draw()
            for at, prompt in enumerate(prompts)
        ]

    def roll_highest(self, key: str, what: str, count: int, ahead: int) -> list[int]:
        """A whole pool from the kiosk, or only its highest die from the player.

        `ahead` is how many dice the player may give in one breath, this one included.
        """
        die = self._die(key, f"{what}: the highest?" if count > 1 else f"{what}?", ahead)
        return [die] if die else [self.draw() for _ in range(count)]

    def draw(self, sides: int = 6, *, hidden: bool = False) -> int:
        """A die that the kiosk always rolls itself. A hidden one never reaches the journal."""
        self.rolled = self._drawn = True
        die, scripted = self.context.dice.draw(sides)
        self._scripted |= scripted
        if not hidden:
            self._dice.append(die)
        return die

    def journal(
        self,
        kind: str,
        pattern: str,
        details: Mapping[str, str] | None = None,
        result: dict[str, object] | None = None,
        by: Sequence[Character] | None = None,
        **parts: Subject | Ref | str,
    ) -> str:
        """Write an event, as in `journal("thread", "A thread opens: {thread}", thread=thread)`.

        Names and players' words go in `parts`, never in the pattern. Gives its sentence.
        """
        held = {k: each if isinstance(each, str) else ref(each) for k, each in parts.items()}
        more = {label: words for label, words in (details or {}).items() if words}
        return self.record(Happened(kind, pattern, held, more), result, by)

    def record(
        self,
        event: AnyEvent,
        result: dict[str, object] | None = None,
        by: Sequence[Character] | None = None,
        recordings: Sequence[str] = (),
    ) -> str:
        """Write an event of any type. It takes the dice rolled since the one before."""
        campaign = self.campaign
        entry = Entry(
            event,
            campaign.session,
            campaign.scene_number,
            campaign.scene.id if campaign.scene else 0,
            campaign.fight.id if campaign.fight else 0,
            tuple(ref(each) for each in by or [campaign.hero] if each.id),
            dice=tuple(self._dice),
            scripted=self._scripted,
            physical=self._physical,
            result=result,
            recordings=tuple(recordings),
        )
        self.entries.append(entry)
        self._dice, self._scripted, self._physical = [], False, False
        return event.text(Teller())

    def rewrite(self, row: JournalRow, **parts: str) -> None:
        """Change some of the words of an earlier event. `undo` brings them back."""
        event = structs.replace(row.entry.event, **parts)
        self.rewrites[row.id] = row, structs.replace(row.entry, event=event)

    def erase(self, row: JournalRow) -> None:
        assert not row.entry.dice, "dice are never erased"
        self.rewrites[row.id] = row, None

    def open_seal(self, seal: int) -> Secret:
        return self.store.vault.open(self.campaign.vault_row(seal))

    def print(self, kind: SlipKind, card: Card, hidden: Iterable[int] = ()) -> None:
        self.slips.append(Slip(kind, card, tuple(hidden)))

    def slip(self, kind: SlipKind, card: Card) -> None:
        """Print if the settings say so; otherwise it waits for `print that`."""
        self.printable = Slip(kind, card)
        if kind in self.settings.printer.automatic:
            self.print(kind, card)

    def prefer(self, name: str, value: object) -> None:
        """Change a setting such as "speech.volume", for good."""
        preferences.change(self.store, self.context.file_settings, name, value)
        self.context.pinned -= {name}
        self.settings = self.context.settings

    def then(self, command: str, **answers: object) -> None:
        """Open another form when this one is done."""
        given = {key: str(each) for key, each in answers.items()}
        self.follow_ups.append(Form(command, given))

    def owe(
        self, command: str, label: str, about: int | None, *, now: bool = True, **answers: object
    ) -> None:
        """Raise a matter that stays pending until its form is finished."""
        given = {key: str(each) for key, each in answers.items()}
        matter = Matter(self.campaign.new_id(), label, command, given, about)
        self.campaign.matters.append(matter)
        if now:
            self.take_up(matter)

    def take_up(self, matter: Matter) -> None:
        self.follow_ups.append(Form(matter.command, dict(matter.answers), matter=matter.id))

    def _die(self, key: str, prompt: str, ahead: int) -> int | None:
        """A die that the player rolled, or None if it is the kiosk's to roll."""
        if self.unused_faces or key in self.answers:
            self.rolled = self.used_own_dice = self._physical = True
            self.dice_keys.append(key)
            self._dice.append(int((self.unused_faces or [self.answers[key]]).pop(0)))
            return self._dice[-1]
        if not (self.campaign.physical or THROWN in self.answers) or KIOSK_ROLLS in self.answers:
            return None
        question = Question(
            key, prompt, "die", _FACES, hint="Skip lets the kiosk roll.", count=ahead
        )
        raise self._ask(Ask(question, self.card))

    def _ask(self, ask: Ask) -> Ask:
        assert not self._drawn, f"{self.form.command} asks {ask.question.key} after rolling"
        ask.offers = self.offers
        return ask
