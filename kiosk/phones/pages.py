"""What each page shows. A GM's words are fetched only after `only_gm`."""

from collections.abc import Callable

from kiosk.commands.contracts.character_sheet import sheet
from kiosk.commands.contracts.writing import words_of
from kiosk.commands.dice.action_rolls import obstacle
from kiosk.commands.dice.table_rolls import with_odds
from kiosk.commands.fight.fight_board import fight_status
from kiosk.commands.gm.resealing import gm_seals
from kiosk.commands.packs.boxes import gauges
from kiosk.commands.packs.checking import checked_pack, in_brief
from kiosk.commands.party.holding import HAND_OVER
from kiosk.commands.party.members import party_card
from kiosk.commands.pool_wording import ACTIONS
from kiosk.commands.story import memory
from kiosk.commands.story.people import person_card
from kiosk.commands.story.recap import scene_rows
from kiosk.commands.system.phone_menu import describe
from kiosk.common.errors import KioskError
from kiosk.common.text import NAME_LIMIT, NOTE_LIMIT, SEALED_LIMIT, TEXT_LIMIT
from kiosk.game.campaign import Matter
from kiosk.game.fights import Fighter
from kiosk.messages.phones import stamp
from kiosk.messages.reply import Row
from kiosk.packs.pack_files import pack_files
from kiosk.packs.tables.folder import listing, table_files
from kiosk.phones import gm_words
from kiosk.phones.visit import Visit
from kiosk.rules import Action
from kiosk.store.journal import JournalRow
from kiosk.store.phones import paired

Values = dict[str, object]
PAGE, SO_FAR = 25, 6  # journal entries
MOST_ROWS = 300  # of a table
_LIMITS = {"name": NAME_LIMIT, "sealed": SEALED_LIMIT, "text": TEXT_LIMIT, "note": NOTE_LIMIT}


def common(v: Visit) -> Values:
    """Every page has the phone's open question, and all that waits for it."""
    campaign, own, seat = v.view.campaign, v.own, v.phone.seat
    reply, taken = v.play.reply_to(seat), {f.matter for f in v.play.state_of(seat).forms}
    proof = v.play.proof(seat).rows if v.is_gm else ()
    return {
        "campaign": v.view.info.name,
        "campaign_id": v.view.info.id,
        "is_gm": v.is_gm,
        "at_table": campaign.table,
        "own": own and (own.id, own.name),
        "cast": [(each.id, each.name) for each in campaign.cast],
        "paused": v.play.state_of("table").paused,
        "limits": _LIMITS,
        "reply": reply,
        "asked": v.question_stamp(),
        "proof": proof,
        "unprintable": gm_words.unprintable(v, " ".join(row.text for row in proof)),
        "in_question": gm_words.in_question(v) if v.is_gm else "",
        "matters": [
            (e.id, e.label) for e in campaign.matters if e.id not in taken and _is_for(v, e)
        ],
    }


def _is_for(v: Visit, matter: Matter) -> bool:
    if v.may_edit_story:
        return True
    theirs = v.own and matter.answers.get("character") == str(v.own.id)
    return bool(theirs) and matter.command in (HAND_OVER, "pack prompt")


def play(v: Visit) -> Values:
    view, campaign, seat = v.view, v.view.campaign, v.phone.seat
    roller = None if v.is_gm and campaign.table else v.own
    alone = not campaign.table
    told = (row for row in view.latest(3 * SO_FAR) if memory.is_story(row) and not row.struck)
    offers = v.play.reply_to(seat).offers if alone else ()
    return {
        "fight": fight_status(view).card
        if campaign.fight and not (v.is_gm and campaign.table)
        else None,
        "news": v.play.audience.news(seat),
        "party": party_card(view) if campaign.has_party else None,
        "pools": [(a.value, n) for a, n in ACTIONS.items() if not (roller and obstacle(roller, a))],
        "scene": alone and campaign.scene and (campaign.scene.number, scene_rows(campaign.scene)),
        "so_far": [(row.entry.kind, memory.told(view, row)) for row in told][-SO_FAR:] * alone,
        "offers": [(stamp(each), each.label) for each in offers if each.command],
    }


def character(v: Visit) -> Values:
    who = v.subject
    blank = ("name", "skills", "patron 0", "domain 0", "grant 0", "binding 0", "grey 0")
    words = words_of(who) if who else dict.fromkeys(blank, "")
    return {
        "who": who.id if who else 0,
        "held": [played for seat, played in v.view.players.items() if seat != v.phone.seat]
        * v.view.campaign.table,
        "sheet": who and sheet(v.view.campaign, who),
        "words": {name: (text, stamp(text)) for name, text in words.items()},
    }


def journal(v: Visit) -> Values:
    view, words, page = v.view, v.fields.get("q", "")[:200].strip(), min(v.number("page"), 9999)
    # Not by rank, or an entry would move when it is edited.
    rows, total = view.matches(words, (), slice(page * PAGE, (page + 1) * PAGE + 1), ranked=False)
    rows = rows if words else view.latest(PAGE + 1, page * PAGE)[::-1]
    entries = [(r.id, r.entry.kind, _heading(v, r), memory.told(view, r), r.struck) for r in rows]
    return {
        "q": words,
        "page": page,
        "total": total,
        "older": len(rows) > PAGE,
        "entries": entries[:PAGE],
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
        "features": [(each.kind, each.name) for each in campaign.features],
        "clocks": [(each.name, each.amount) for each in gauges(campaign, None)],
        "may_edit": v.may_edit_story,
    }


def gm(v: Visit) -> Values:
    v.only_gm()
    campaign, vault = v.view.campaign, v.play.store.vault
    deals = ((each, each.deal) for each in campaign.contracts() if not each.ended)
    return {
        "seals": [
            (
                s.id,
                s.contract.id,
                campaign.owner(s.contract).name,
                s.contract.name,
                s.what,
                gm_words.under(v, s) or "Sealed.",
            )
            for s in gm_seals(campaign)
        ],
        "secrets": [
            (each.id, each.number, campaign.gm_label(each), vault.find_words(each.row))
            for each in campaign.secrets
        ],
        "people": [(each.id, each.name) for each in campaign.people]
        + [
            (e.id, f"{vault.find_words(e.row)} (unmet)")
            for e in campaign.secrets
            if e.kind == "person"
        ],
        "no_escape": [
            (each.id, f"{campaign.owner(each).name} and {each.name}")
            for each, deal in deals
            if deal and not (deal.candidates or deal.escape or deal.escape_seal)
        ],
        "deal": gm_words.unsealed_deal(v),
    }


def declared(fighter: Fighter) -> tuple[str, str]:
    stance = f"shield {fighter.shields}" if fighter.shields else fighter.stance.value
    return stance, fighter.action.value


def fight(v: Visit) -> Values:
    v.only_gm()
    campaign = v.view.campaign
    fighters = campaign.fight.fighters if campaign.fight else []

    def pools(character: int | None) -> list[tuple[str, str]]:
        who = campaign.character(character or 0)
        return [(a.value, ACTIONS[a]) for a in Action if not obstacle(who, a)]

    return {
        "card": fight_status(v.view).card if campaign.fight else None,
        "declared": {f.id: (*declared(f), pools(f.character)) for f in fighters},
        "was": v.fight_stamp(),
        "last": next(iter(v.play.audience.news()), None),
        "foes": [(each.id, each.name, each.empowered, each.binding) for each in campaign.foes],
    }


def files(v: Visit) -> Values:
    v.only_gm()
    folders, others = v.view.folders, v.play.store.campaigns.all()
    packs = pack_files(folders.packs)
    return {
        "tables": [(each.key, each.name, each.file) for each in table_files(folders.tables)],
        "passed_over": listing(folders.tables).passed_over,
        "packs": [(name, path.parent == folders.packs) for name, path in packs.items()],
        "campaigns": [
            (e.id, e.name) for e in others[::-1] if e.id != v.view.info.id and not e.archived
        ],
        "unsaved": v.play.store.has_unsaved_turns,
    }


def file(v: Visit) -> Values:
    """One table or pack, as it was read."""
    v.only_gm()
    folders, rows = v.view.folders, list[Row]()
    table = next((e for e in table_files(folders.tables) if e.key == v.fields.get("table")), None)
    pack = pack_files(folders.packs).get(name := v.fields.get("pack", ""))
    try:
        if table:
            name = table.name
            rows = with_odds(table.read())
        elif pack:
            rows = [Row("", in_brief(checked_pack(pack, pack.name, v.play.is_phrase)))]
    except KioskError as error:
        rows = [Row("Unread", str(error), "bad")]
    path = table.path if table else pack
    own = path and path.is_relative_to(folders.data) and path.name
    return {
        "name": name if path else "",
        "rows": rows[:MOST_ROWS],
        "total": len(rows),
        "removable": own,
    }


def phones(v: Visit) -> Values:
    v.only_gm()
    found = paired(v.play.store)
    return {"phones": [(e.id, *describe(v.view, e), e.id == v.phone.id) for e in found]}


PAGES: dict[str, Callable[[Visit], Values]] = {
    each.__name__: each
    for each in (play, character, journal, story, gm, fight, files, file, phones)
}
