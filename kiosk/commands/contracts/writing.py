"""A whole character, written or changed in one form on a phone."""

from kiosk.commands.contracts.bargaining import rewrite
from kiosk.commands.contracts.character_sheet import sheet
from kiosk.commands.contracts.drafting import PROMPTS
from kiosk.commands.contracts.roster import enter, rename, set_skills
from kiosk.common.text import key
from kiosk.dialog.command import follow_up
from kiosk.dialog.result import CommandResult
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.characters import Character
from kiosk.game.contracts import Clause, Contract


def words_of(character: Character) -> dict[str, str]:
    """What the form holds. A Deal's terms are not for its holder to write."""
    words = {"name": character.name, "skills": character.skills}
    for contract in character.live:
        if not contract.deal:
            words |= {f"{clause} {contract.id}": getattr(contract, clause) for clause in PROMPTS}
    return words


@follow_up("write character", "The character")
def write_character(t: Turn) -> CommandResult:
    """Its answers are those of `words_of` that have changed. A new one's Contract has the id 0."""
    given = t.answers
    character = t.campaign.character(int(given["who"]))
    name = given.get("name", character.name if character.id else "")
    if not name:
        raise Refusal("A character needs a name.")
    if any(key(c.name) == key(name) != "" for c in t.campaign.characters if c is not character):
        raise Refusal(f"There is already a {name} in this campaign.")
    if not character.id:
        contract = Contract(t.campaign.new_id())
        for clause in PROMPTS:
            setattr(contract, clause, given.get(f"{clause} 0", ""))
        return enter(t, name, given.get("skills", ""), contract)
    rename(t, character, name)
    if "skills" in given:
        set_skills(t, character, given["skills"])
    for contract in character.live:
        own: dict[Clause, str] = {
            c: given[k] for c in PROMPTS if (k := f"{c} {contract.id}") in given
        }
        rewrite(t, contract, "Edited", own)
    return CommandResult(sheet(t.campaign, character), f"{name} is rewritten.")
