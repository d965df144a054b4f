"""What each page shows. A GM's words are fetched only after `only_gm`."""

from collections.abc import Callable

from kiosk.commands.contracts.character_sheet import sheet
from kiosk.commands.contracts.writing import words_of
from kiosk.commands.dice.action_rolls import obstacle
from kiosk.commands.dice.table_sources import own_tables
from kiosk.commands.fight.fight_board import fight_status
from kiosk.commands.gm.resealing import GmSeal, gm_seals
from kiosk.commands.party.members import party_card
from kiosk.commands.pool_wording import ACTIONS
from kiosk.commands.story import memory
from kiosk.commands.story.people import person_card
from kiosk.common.text import NAME_LIMIT, NOTE_LIMIT, SEALED_LIMIT, TEXT_LIMIT
from kiosk.messages.phones import stamp
from kiosk.packs.pack_files import pack_files
from kiosk.phones.visit import Visit
from kiosk.rules import Action
from kiosk.store.journal import JournalRow

Values = dict[str, object]
PAGE = 25  # journal entries
_LIMITS = {"name": NAME_LIMIT, "sealed": SEALED_LIMIT, "text": TEXT_LIMIT, "note": NOTE_LIMIT}


def common(v: Visit) -> Values:
    campaign, own = v.view.campaign, v.own
    return {
        "campaign": v.view.info.name,
        "is_gm": v.is_gm,
        "at_table": campaign.table,
        "own": own and (own.id, own.name),
        "cast": [(each.id, each.name) for each in campaign.cast],
        "fighting": campaign.fight is not None,
        "paused": v.play.state_of("table").paused,
        "limits": _LIMITS,
    }


def play(v: Visit) -> Values:
    campaign, seat, own = v.view.campaign, v.phone.seat, v.own
    reply = v.play.reply_to(seat)
    roller = None if v.is_gm and campaign.table else own
    return {
        "reply": reply,
        "asked": v.question_stamp(),
        "proof": v.play.proof(seat).rows if v.is_gm else (),
        "latest": v.play.audience.latest(seat),
        "party": party_card(v.view) if campaign.has_party else None,
        "pools": [(a.value, n) for a, n in ACTIONS.items() if not (roller and obstacle(roller, a))],
        "matters": [(each.id, each.label) for each in campaign.matters if v.may_edit_story],
    }


def character(v: Visit) -> Values:
    who = v.subject
    blank = ("name", "skills", "patron 0", "domain 0", "grant 0", "binding 0", "grey 0")
    words = words_of(who) if who else dict.fromkeys(blank, "")
    return {
        "who": who.id if who else 0,
        "sheet": who and sheet(v.view.campaign, who),
        "words": {name: (text, stamp(text)) for name, text in words.items()},
    }


def journal(v: Visit) -> Values:
    view, words, page = v.view, v.fields.get("q", "")[:200].strip(), min(v.number("page"), 9999)
    rows = view.search(words)[: 2 * PAGE] if words else view.latest(PAGE + 1, page * PAGE)[::-1]
    entries = [(r.id, r.entry.kind, _heading(v, r), memory.told(view, r), r.struck) for r in rows]
    return {
        "q": words,
        "page": page,
        "older": not words and len(rows) > PAGE,
        "entries": entries if words else entries[:PAGE],
        "may_edit": v.may_edit_story,
    }


def _heading(v: Visit, row: JournalRow) -> str:
    roller = row.entry.character(v.view.say) if row.entry.kind.endswith("roll") else ""
    return " · ".join(filter(None, (memory.when(row), roller)))


def story(v: Visit) -> Values:
    campaign = v.view.campaign
    return {
        "threads": [(each.id, each.number, each.words) for each in campaign.open_threads],
        "people": [(each.id, person_card(each)) for each in campaign.people],
        "may_edit": v.may_edit_story,
    }


def gm(v: Visit) -> Values:
    v.only_gm()
    campaign, vault = v.view.campaign, v.play.store.vault

    def words(seal: GmSeal) -> str:
        """Whoever plays alone is the one that a pack's Deal binds, and is never its GM."""
        alone = not campaign.table or (seal.contract.deal and seal.contract.deal.sparks)
        found = None if alone else vault.find(campaign.vault_row(seal.id))
        return found.text if found else "Sealed."

    return {
        "seals": [
            (
                s.id,
                s.contract.id,
                campaign.owner(s.contract).name,
                s.contract.name,
                s.what,
                words(s),
            )
            for s in gm_seals(campaign)
        ],
        "secrets": [
            (each.id, each.number, campaign.gm_label(each), vault.find_words(each.row))
            for each in campaign.secrets
        ],
        "people": [(each.id, each.name) for each in campaign.people],
    }


def fight(v: Visit) -> Values:
    v.only_gm()
    campaign = v.view.campaign
    fighters = campaign.fight.fighters if campaign.fight else []

    def pools(character: int | None) -> list[tuple[str, str]]:
        who = campaign.character(character or 0)
        return [(a.value, ACTIONS[a]) for a in Action if not obstacle(who, a)]

    return {
        "card": fight_status(v.view).card if campaign.fight else None,
        "declared": {
            f.id: (
                f"shield {f.shields}" if f.shields else f.stance.value,
                f.action.value,
                pools(f.character),
            )
            for f in fighters
        },
        "was": v.fight_stamp(),
        "told": v.play.audience.latest(),
        "asking": (asks := v.play.reply_to(v.phone.seat).asks) and asks.prompt,
        "foes": [(each.id, each.name, each.empowered, each.binding) for each in campaign.foes],
    }


def files(v: Visit) -> Values:
    v.only_gm()
    return {
        "tables": [each.name for each in own_tables(v.view)],
        "packs": list(pack_files(v.view.folders.packs)),
        "unsaved": v.play.store.has_unsaved_turns,
    }


PAGES: dict[str, Callable[[Visit], Values]] = {
    each.__name__: each for each in (play, character, journal, story, gm, fight, files)
}
