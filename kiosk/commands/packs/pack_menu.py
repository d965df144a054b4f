"""Taking a pack into the campaign, reading it, and dropping it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import structs

from kiosk.commands.packs.checking import checked_pack, contents, in_brief, noun
from kiosk.common.errors import KioskError
from kiosk.common.text import clean
from kiosk.common.wording import capital, count, listing, sentences, shorten
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.campaign import Campaign
from kiosk.game.fights import Foe
from kiosk.game.names import same_name
from kiosk.game.pack import NAMED_PARTS, Mechanics, Pack, PackInUse
from kiosk.messages.reply import Card, Choice, Row
from kiosk.packs.pack_files import pack_files, read_pack

_OTHER_PARTS = {
    "name": "the name",
    "about": "the description",
    "names": "the names",
    "group": "group rolls",
    "after": "the prompts",
    "opening": "the opening",
    "closing": "the closing",
}


def _find(t: Turn) -> Path:
    """By its file's name, or else by the name that it gives itself."""
    files = pack_files(t.folders.packs)
    if "pack" not in t.answers:
        t.card = Card("Packs", detail="Put your own in the packs folder, or bring it on a stick.")
        t.choose("pack", "Which pack?", [Choice(n, capital(n)) for n in files], aloud="numbers")
    wanted = t.answers["pack"].lower().removesuffix(".toml")
    for name, path in files.items():
        if same_name(name, wanted):
            return path
    for path in files.values():
        with suppress(KioskError):
            if same_name(read_pack(path, "").name, wanted):
                return path
    raise Refusal(
        f"There is no pack called {shorten(t.answers['pack'])} in the packs folder."
        f" The kiosk has {listing([*files][:12])}."
    )


@command("use pack", "use a pack", tail="pack", reach="revision")
def use_pack(t: Turn) -> CommandResult:
    """Copy a setting pack into this campaign. Using it again takes in its changes."""
    campaign, path = t.campaign, _find(t)
    pack, old = checked_pack(path, clean(path.name), t.context.is_phrase), t.pack
    changes = [*_changes(old, pack, campaign.table)] if campaign.pack.row else []
    result: dict[str, object] = {"pack": pack.name, "changes": changes}
    if old == pack:
        return CommandResult(
            Card("Pack", pack.name, "Nothing has changed."), "Nothing has changed.", result=result
        )
    mechanics = {each.name: getattr(pack, each.name) for each in structs.fields(Mechanics)}
    campaign.pack = PackInUse(
        **mechanics,
        row=t.store.vault.keep_words(msgspec.json.encode(pack).decode()),
        characters=[each.name for each in pack.character],
        tables=[each.name for each in pack.table],
    )
    for each in (each for each in pack.foe if each not in old.foe):
        foe = campaign.foe_called(each.name) or Foe(campaign.new_id(), each.name)
        foe.empowered, foe.binding = each.empowered, each.binding
        campaign.foes += [] if foe in campaign.foes else [foe]
    kept = "Marked boxes are kept" * bool(campaign.boxes)
    detail = sentences(*changes, kept) if changes else sentences(pack.about, in_brief(pack))
    verdict = f"{pack.name} {'has changed' if changes and old.name == pack.name else 'is in use'}"
    t.journal("pack", "{news}", news=verdict)
    offers = hints("pick character" * bool(pack.character), "new character", "read pack")
    return CommandResult(
        Card("Pack", pack.name, detail), sentences(verdict, detail), "", result, offers
    )


def _changes(old: Pack, new: Pack, at_table: bool) -> Iterator[str]:
    """By name only, since a Deal's words are secret. At a table, so are a foe's name and terms."""
    for part in NAMED_PARTS:
        was, now = ({each.name: each for each in getattr(pack, part)} for pack in (old, new))
        kinds = {
            "New": [name for name in now if name not in was],
            "Changed": [name for name in now if was.get(name, now[name]) != now[name]],
            "Dropped": [name for name in was if name not in now],
        }
        for kind, names in kinds.items():
            if names and part == "foe" and at_table:
                yield f"{kind}: {count(len(names), 'foe')}"
            elif names:
                named = [*names[:5], f"{len(names) - 5} more"] if len(names) > 6 else names
                yield f"{kind} {noun(part)}{'s' * (len(names) > 1)}: {listing(named)}"
    if rest := [n for part, n in _OTHER_PARTS.items() if getattr(old, part) != getattr(new, part)]:
        yield f"Changed: {listing(rest)}"


def _a_pack(campaign: Campaign) -> str | None:
    return None if campaign.pack.row else "No pack is in use. Say use pack."


@command("read pack", "read the pack", needs=_a_pack, read_only=True)
def read_pack_(t: Turn) -> CommandResult:
    """Hear what the campaign's pack holds, but for its Deals and foes."""
    pack = structs.replace(t.pack, deal=[], foe=[])
    rows: tuple[Row, ...] = tuple(contents(pack))
    items = tuple(f"{row.label}: {row.text}" for row in rows if row.text)
    card = Card("Pack", pack.name, pack.about, rows=rows)
    return CommandResult(card, sentences(pack.name, pack.about), items=items)


@command("drop pack", "drop the pack", needs=_a_pack, reach="revision")
def drop_pack(t: Turn) -> CommandResult:
    """Play on by the core rules alone. Marked boxes come back if the pack does."""
    name = t.campaign.pack.name
    if not t.confirm(f"Drop {name}?"):
        return plain_result("Pack", name, "It stays.")
    t.campaign.pack, t.campaign.boons = PackInUse(), []
    t.journal("pack", "{pack} is no longer in use", pack=name)
    return plain_result("Pack", "Dropped", name, "undo")
