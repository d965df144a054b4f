"""Making, choosing and changing characters."""

from functools import partial

from msgspec import structs

from kiosk.commands.contracts.character_sheet import contract_rows, read_rows, sheet
from kiosk.commands.contracts.drafting import PROMPTS, draft_contract, pack_patron
from kiosk.commands.party.holding import ask_for, holder
from kiosk.commands.preconditions import a_character, no_fight
from kiosk.commands.story import suggestions
from kiosk.common.english import asset
from kiosk.common.text import NAME_LIMIT, key
from kiosk.common.wording import capital, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Retry, Turn
from kiosk.game.campaign import Campaign
from kiosk.game.characters import Character
from kiosk.game.contracts import Contract
from kiosk.game.names import free_name
from kiosk.game.tracks import badges
from kiosk.messages.reply import Card, Choice
from kiosk.messages.request import AS

_STEPS = 6


def _starters(t: Turn) -> list[dict[str, str]]:
    """A pack's ready characters, and then the kiosk's own."""
    ready = []
    for each in t.pack.character:
        patron = pack_patron(t, each.patron)
        domain = each.domain or (patron.domain if patron else "")
        ready.append(structs.asdict(each) | {"skills": ", ".join(each.skills), "domain": domain})
    own = asset("starters.toml")["starters"]
    return [*ready, *(each for each in own if each["name"] not in t.campaign.pack.characters)]


def describe(campaign: Campaign, character: Character) -> tuple[str, str]:
    notes = ["Retired"] if character.retired else [each.name for each in character.live]
    return character.name, " · ".join(notes + badges(campaign, character))


def enter(t: Turn, name: str, skills: str, contract: Contract) -> CommandResult:
    character = Character(t.campaign.new_id(), name, skills, [contract])
    t.campaign.characters.append(character)
    t.play_as(character)
    t.campaign.record(contract, "Signed")
    rows = contract_rows(contract)[1:]
    terms = {row.label: row.text for row in rows} | {"Skills": skills}
    pattern = "{who} enters the story, bound to {patron}"
    t.journal("character", pattern, terms, by=[character], who=character, patron=contract)
    t.slip("character", sheet(t.campaign, character))
    binding = contract.binding and f"Your Binding: {contract.binding}"
    say = sentences(f"You are {name}, bound to {contract.name}", binding)
    offers = hints("new scene", "read my character", "print character")
    if t.campaign.table:
        say = sentences(f"{name} joins, bound to {contract.name}", contract.binding)
        offers = hints("pick character", "new character", "print character", "party")
    return CommandResult(
        sheet(t.campaign, character), say, f"You are {name}.", {"character": name}, offers
    )


def _ask_name(t: Turn, default: str, current: str = "") -> str:
    taken = {key(each.name) for each in t.campaign.characters if each.name != current}
    offered = t.pack.names or [each["name"] for each in _starters(t)]
    names = [each for each in offered if key(each) not in taken]
    name = t.text(
        "name", "What is your name?", names[:4], default, current=current, limit=NAME_LIMIT
    )
    if key(name) in taken - {""}:
        raise Retry("name", f"There is already a {name} in this campaign.")
    return name


def _ask_skills(t: Turn, current: str = "") -> str:
    offered = [each["skills"] for each in _starters(t)][: suggestions.OFFERED]
    prompt = "Name three mundane skills."
    return t.text(
        "skills", prompt, offered, current, hint="They never change the dice.", current=current
    )


def _free_name(campaign: Campaign, name: str) -> str:
    return free_name(name, (each.name for each in campaign.characters))


@command("pick character", "pick a character", "play as {starter}", "play as {ready:starter}")
def pick_character(t: Turn) -> CommandResult:
    """Start at once with a ready-made character."""
    starters = {each["name"]: each for each in _starters(t)}
    t.card = Card("Ready-made characters", "Who are you?")
    choices = [
        Choice(name, name, sentences(each["patron"], each["binding"]))
        for name, each in starters.items()
    ]
    chosen = starters[t.choose("starter", "Pick one.", choices, choices[0].value, aloud="numbers")]
    for character in t.campaign.cast:
        if character.name == chosen["name"]:
            return _switch(t, character)
    contract = Contract(t.campaign.new_id())
    for clause in PROMPTS:
        setattr(contract, clause, chosen[clause])
    return enter(t, _free_name(t.campaign, chosen["name"]), chosen["skills"], contract)


@command("new character", "create character")
def new_character(t: Turn) -> CommandResult:
    """Make a character in six steps. Skip any step to fill it in later."""
    contract = draft_contract(t, "New character", _STEPS)
    t.card = Card(f"New character · 5 of {_STEPS}", "Skills")
    skills = _ask_skills(t)
    t.card = Card(f"New character · 6 of {_STEPS}", "Name")
    return enter(t, _ask_name(t, _free_name(t.campaign, "Nameless")), skills, contract)


def _others(campaign: Campaign) -> str | None:
    if (campaign.table and campaign.characters) or any(
        each.id != campaign.active for each in campaign.characters
    ):
        return None
    return a_character(campaign) or "There is nobody else to play. Say new character."


@command("switch character", "switch to {character}", needs=_others)
def switch_character(t: Turn) -> CommandResult:
    """Play another of the campaign's characters. “Switch to Wren” does it at once."""
    campaign = t.campaign
    others = [each for each in campaign.cast if each is not campaign.hero]
    if len(others) == 1 == len(campaign.characters) - 1 and "character" not in t.answers:
        return _switch(t, others[0])
    return _switch(
        t,
        t.pick("character", "Who?", campaign.characters, partial(describe, campaign), always=True),
    )


def _switch(t: Turn, character: Character) -> CommandResult:
    if t.own_only and holder(t, character.id) not in ("", t.seat.name):
        return ask_for(t, character)
    t.play_as(character)
    owed = listing(badges(t.campaign, character))
    return CommandResult(
        sheet(t.campaign, character),
        sentences(f"You are {character.name}", owed),
        result={"character": character.name},
    )


@command("edit character", needs=a_character, personal=True)
def edit_character(t: Turn) -> CommandResult:
    """Change your name, your skills, or the words of a Scar."""
    hero = t.campaign.hero
    t.card = Card("Edit character", hero.name)
    marks = {f"#{mark.id}": mark for mark in hero.marks}
    choices = [Choice("name", "Name", hero.name), Choice("skills", "Skills", hero.skills)]
    choices += [Choice("contract", "A Contract")] if hero.live else []
    choices += [
        Choice(value, f"{capital(m.kind)} from {m.source}", m.words) for value, m in marks.items()
    ]
    given = next((each for each in ("name", "skills") if t.has(each)), "")
    part = given or t.choose("part", "Change what?", choices)
    if part == "contract":
        t.then("edit contract", **{AS: f"#{hero.id}"})
        return CommandResult(Card(), "")
    if part == "name":
        rename(t, hero, _ask_name(t, hero.name, hero.name))
    elif part == "skills":
        set_skills(t, hero, _ask_skills(t, hero.skills))
    else:
        mark = marks[part]
        mark.words = t.text("words", "How does it read now?", (), mark.words, current=mark.words)
        pattern = "{who} bears a " + capital(mark.kind) + ": {words}"
        t.journal("character", pattern, who=hero, words=mark.words)
    say = f"You are {hero.name}." if part == "name" and not t.campaign.table else "So written."
    return CommandResult(sheet(t.campaign, hero), say)


def rename(t: Turn, who: Character, name: str) -> None:
    was, who.name = who.name, name
    if was != name:
        t.journal("character", "{was} is now called {who}", by=[who], was=was, who=who)


def set_skills(t: Turn, who: Character, skills: str) -> None:
    who.skills = skills
    t.journal("character", "The skills of {who}: {now}", by=[who], who=who, now=skills or "none")


@command(
    "retire character",
    needs=lambda campaign: a_character(campaign) or no_fight(campaign),
    reach="story",
)
def retire_character(t: Turn) -> CommandResult:
    """Take this character out of play. Their story stays, and switching brings them back."""
    campaign, hero = t.campaign, t.campaign.hero
    if not t.confirm(f"Retire {hero.name}?"):
        return plain_result("Character", f"{hero.name} plays on")
    t.journal("character", "{who} leaves the story", who=hero)
    hero.retired = True
    if hero.id == campaign.active:
        campaign.active = campaign.cast[0].id if campaign.cast else 0
    campaign.act_as(campaign.active)
    successor = f"You are {campaign.hero.name}." if campaign.active else ""
    return plain_result("Character", f"Farewell, {hero.name}", successor)


@command(
    "read my character",
    "who am i",
    "read {character:as}",
    personal=True,
    needs=a_character,
    read_only=True,
)
def read_character(t: Turn) -> CommandResult:
    """Hear your whole character."""
    card = sheet(t.campaign, t.campaign.hero)
    return CommandResult(
        card, sentences(card.verdict, read_rows(card.rows)), offers=hints("print character")
    )


@command("print character", "print my character", personal=True, needs=a_character, read_only=True)
def print_character(t: Turn) -> CommandResult:
    """Print your index card."""
    card = sheet(t.campaign, t.campaign.hero)
    t.print("character", card)
    return CommandResult(card, "Printing the card.")
