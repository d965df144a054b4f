"""The whole state of a campaign: the snapshot that each turn commits."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct, field

from kiosk.game.characters import Character
from kiosk.game.contracts import Change, Contract, Ending
from kiosk.game.events import Ref
from kiosk.game.fights import Fight, Foe
from kiosk.game.gm_secrets import KIND_NAMES, GmSecret, SecretKind
from kiosk.game.mentions import Names, names_of
from kiosk.game.names import same_name
from kiosk.game.pack import Boon, PackInUse, PackTrack, Span
from kiosk.game.story import Person, Scene, Stranger, Thread
from kiosk.game.world import Clock, Feature, Thing

OPENED = "opened"  # in `Campaign.used`, once a pack's opening words have been said


class Subject(Protocol):
    """Anything that the journal can refer to."""

    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


def ref(subject: Subject) -> Ref:
    return Ref(subject.id, subject.name)


class Matter(Struct):
    """A part-answered form that play demands and the player may put off, until `settle`."""

    id: int
    label: str
    command: str
    answers: dict[str, str]
    about: int | None = None  # the id of a Contract, debt or fight; dropped when that ends
    optional: bool = False  # the player began it, so `cancel` drops it


class Campaign(Struct, dict=True):
    """Everything in a campaign but its journal and secrets. It is stored as one JSON snapshot."""

    table: bool = False
    physical: bool = False
    house: dict[str, bool] = {}
    characters: list[Character] = []
    active: int = 0
    # Holds the Deals of someone who plays with no character.
    nobody: Character = field(default_factory=lambda: Character(0, "You"))
    people: list[Person] = []
    threads: list[Thread] = []
    strangers: list[Stranger] = []
    features: list[Feature] = []
    things: list[Thing] = []
    clocks: list[Clock] = []
    scene: Scene | None = None
    scenes_closed: int = 0
    seed: str = ""  # what follows from the last Close, or an Interrupt
    returning: int = 0  # the id of the thread that the seed names
    session: int = 1
    session_scenes: int = 0
    fight: Fight | None = None
    last_fight: int | None = None  # its id, until `move_on` drops its matters
    just_ended: Fight | None = None  # by an Exchange, which a Deal may yet turn aside
    matters: list[Matter] = []
    last_id: int = 0
    last_thread: int = 0  # the highest numbers given out
    last_person: int = 0
    # An imported seal keeps the number on its slip, but lies in another row of the vault.
    vault_rows: dict[int, int] = {}
    foes: list[Foe] = []
    secrets: list[GmSecret] = []
    last_secret: int = 0
    pack: PackInUse = field(default_factory=PackInUse, name="setting")
    boxes: dict[str, dict[int, int]] = {}  # for each track and owner; see tracks.py
    boons: list[Boon] = []
    used: dict[str, Span] = {}  # each move that someone has used up, and for how long

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def hero(self) -> Character:
        """Who "I" is: the actor's character, or else the active one. It may be `nobody`."""
        return self.character(vars(self).get("actor", self.active))

    def act_as(self, character: int) -> None:
        """For this copy only. It is never stored."""
        vars(self)["actor"] = character

    @property
    def cast(self) -> list[Character]:
        return [character for character in self.characters if not character.retired]

    @property
    def has_party(self) -> bool:
        """Whether several characters play at a table, so that none of them is "you"."""
        return self.table and len(self.cast) > 1

    @property
    def names(self) -> list[str]:
        """Those of every person and character."""
        return [each.name for each in self.people] + [each.name for each in self.characters]

    def subjects(self) -> dict[int, str]:
        """The name of everything that the journal can refer to, by its id."""
        holders = (*self.characters, self.nobody)
        contracts = (each for holder in holders for each in holder.contracts)
        named: tuple[Subject, ...] = (
            *self.people, *self.characters, *contracts, *self.strangers, *self.threads,
            *self.features,
        )  # fmt: skip
        return {each.id: each.name for each in named}

    def known_as(self) -> Names:
        """Every name that a player's words may mention. An earlier one outranks its namesakes."""
        contracts = (c for holder in (*self.characters, self.nobody) for c in holder.contracts)
        people: tuple[Subject, ...] = (*self.people, *self.characters)
        others: tuple[Subject, ...] = (*contracts, *self.strangers, *self.features)
        names = [(each.name, each.id, True) for each in people]
        names += [(each.name, each.id, False) for each in others]
        names += [(name, each.id, True) for each in self.people for name in each.aliases]
        names += [(name, each.id, False) for each in self.features for name in each.aliases]
        return names_of(tuple(names))

    def ids_of(self, subject: int) -> list[int]:
        """Its own, and those of any that were merged into it."""
        merged: tuple[Person | Feature, ...] = (*self.people, *self.features)
        return next((each.ids for each in merged if each.id == subject), [subject])

    @property
    def tracks(self) -> list[PackTrack]:
        """The pack's, and then the clocks."""
        return [*self.pack.track, *self.clocks]

    def carried(self, holder: int) -> list[Thing]:
        return [each for each in self.things if each.holder == holder]

    @property
    def open_threads(self) -> list[Thread]:
        return [thread for thread in self.threads if not thread.closed]

    @property
    def scene_number(self) -> int:
        return self.scene.number if self.scene else 0

    def character(self, number: int) -> Character:
        return next((each for each in self.characters if each.id == number), self.nobody)

    def contracts(self) -> Iterator[Contract]:
        """The Contracts of everyone in play, the hero's first."""
        yield from self.hero.contracts
        for character in self.cast:
            if character is not self.hero:
                yield from character.contracts

    def signed(self, contract_id: int) -> tuple[Character, Contract]:
        """A Contract and whoever holds it."""
        holders = (self.nobody, *self.characters)
        return next((h, c) for h in holders for c in h.contracts if c.id == contract_id)

    def owner(self, contract: Contract) -> Character:
        return self.signed(contract.id)[0]

    def seals(self) -> set[int]:
        """The number of every seal that was made in this campaign and is still on record."""
        deals = [c.deal for h in (self.nobody, *self.characters) for c in h.contracts if c.deal]
        return {seal for deal in deals for seal in (deal.seal, deal.escape_seal) if seal}

    def vault_row(self, seal: int) -> int:
        return self.vault_rows.get(seal, seal)

    def foe_called(self, name: str) -> Foe | None:
        return next((each for each in self.foes if same_name(each.name, name)), None)

    @property
    def known_foes(self) -> list[Foe]:
        """The saved foes that everyone may know of."""
        return [each for each in self.foes if each.met or not (self.table or each.by_gm)]

    @property
    def secret_foes(self) -> list[Foe]:
        return [each for each in self.foes if each not in self.known_foes]

    @property
    def foe_names(self) -> list[str]:
        """Of all who could be named as a foe, and would bring their terms along."""
        return [each.name for each in self.foes] + [each.name for each in self.people]

    def keep_numbers(self, later: "Campaign") -> None:
        """A number that has been said or printed is never given to anything else."""
        for name in ("last_id", "last_thread", "last_person", "last_secret"):
            setattr(self, name, max(getattr(self, name), getattr(later, name)))

    def secret_label(self, secret: GmSecret) -> str:
        """What the table may know of it, such as "Osk's Want"."""
        whose = (f"{each.name}'s " for each in self.people if each.id == secret.person)
        unmet = (f" of secret {each.number}" for each in self.secrets if each.id == secret.person)
        return next(whose, "") + KIND_NAMES[secret.kind] + next(unmet, "")

    def gm_label(self, secret: GmSecret) -> str:
        """With how far a secret clock has run, which is for the GM alone too."""
        return self.secret_label(secret) + f", {secret.marked} of {secret.boxes}" * bool(
            secret.boxes
        )

    def add_thread(self, words: str) -> Thread:
        self.last_thread += 1
        self.threads.append(
            Thread(self.new_id(), words, self.scene_number, number=self.last_thread)
        )
        return self.threads[-1]

    def add_secret(self, kind: SecretKind, row: int, person: int = 0) -> GmSecret:
        self.last_secret += 1
        self.secrets.append(GmSecret(self.new_id(), self.last_secret, kind, row, person))
        return self.secrets[-1]

    def add_person(self, name: str, disposition: str) -> Person:
        self.last_person += 1
        self.people.append(Person(self.new_id(), name, disposition, number=self.last_person))
        return self.people[-1]

    def activate(self, character: Character) -> None:
        """Play as this character. They take over any Deals and boxes from while there was none."""
        character.contracts += self.nobody.contracts
        self.nobody.contracts = []
        for thing in self.carried(self.nobody.id):
            thing.holder = character.id
        for owners in (each for each in self.boxes.values() if self.nobody.id in each):
            owners.setdefault(character.id, owners.pop(self.nobody.id))
        self.active, character.retired = character.id, False
        vars(self).pop("actor", None)

    def next_session(self) -> None:
        self.session, self.session_scenes = self.session + 1, 0
        self._expire("session", *(() if self.scene else ("scene",)))

    def open_scene(self, scene: Scene) -> None:
        """Dice that were bought between scenes last through this one."""
        self.scene, scene.id = scene, self.new_id()
        self.used = {move: span for move, span in self.used.items() if span != "scene"}

    def leave_scene(self) -> None:
        self.scene = None
        self._expire("scene")

    def _expire(self, *spans: str) -> None:
        self.used = {move: span for move, span in self.used.items() if span not in spans}
        self.boons = [each for each in self.boons if each.dice.until not in spans]

    def record(self, contract: Contract, what: str, words: str = "") -> None:
        contract.history.append(Change(what, now=words, scene=self.scene_number))

    def end_contract(self, contract: Contract, ending: Ending, words: str = "") -> None:
        """End a Contract, and drop its debts and any matters about them."""
        contract.ended = ending
        self.record(contract, ending.title(), words)
        self.lapse(contract.id, *(debt.id for debt in contract.debts))
        contract.debts = []

    def move_on(self) -> None:
        """Drop the matters left from the last fight."""
        if self.last_fight:
            self.lapse(self.last_fight)
        self.last_fight = self.just_ended = None

    def lapse(self, *ids: int) -> None:
        self.matters = [matter for matter in self.matters if matter.about not in ids]
