"""What only a GM's phone is shown. Each function refuses any other."""

from kiosk.art.fonts import file_for
from kiosk.art.text import clusters
from kiosk.commands.gm.resealing import GmSeal, gm_seals
from kiosk.phones.visit import Visit

_DEAL = "desperate deal"


def under(v: Visit, seal: GmSeal) -> str:
    """Whoever plays alone is the one that a pack's Deal binds, and is never its GM."""
    v.only_gm()
    campaign = v.view.campaign
    alone = not campaign.table or (seal.contract.deal and seal.contract.deal.sparks)
    found = None if alone else v.play.store.vault.find(campaign.vault_row(seal.id))
    return found.text if found else ""


def in_question(v: Visit) -> str:
    """The secret that the open question would reveal, rewrite or go back to."""
    v.only_gm()
    asks, vault = v.play.reply_to(v.phone.seat).asks, v.play.store.vault
    for form in v.play.state_of(v.phone.seat).forms[-1:] if asks else ():
        assert asks
        earlier = (dict(form.scratched) | form.overlong).get(asks.key, "")
        if row := int(earlier or 0) if asks.kind == "secret" else 0:
            return vault.find_words(row)
        if form.proof:
            break  # new words have been written, and those are proofread
        seals = (under(v, each) for each in gm_seals(v.view.campaign) if each.id == form.about_seal)
        return vault.find_words(form.about_words) if form.about_words else next(seals, "")
    return ""


def unprintable(v: Visit, words: str) -> list[str]:
    printer = v.view.settings.printer

    def prints(letter: str) -> bool:
        if printer.mode == "text":
            return not letter[0].isalnum() or bool(letter.encode(printer.code_page, "ignore"))
        return file_for(letter, "serif") is not None

    return [each for each in dict.fromkeys(clusters(words)) if not (each.isspace() or prints(each))]


def unsealed_deal(v: Visit) -> dict[str, str]:
    """What the Deal's form starts with: one that was left unfinished, or whoever called for one."""
    v.only_gm()
    matters = [each for each in v.view.campaign.matters if each.command == _DEAL]
    for matter in sorted(matters, key=lambda each: "binding" not in each.answers)[:1]:
        given, vault = matter.answers, v.play.store.vault
        if "sparks" in given:
            break  # begun alone
        hidden = {k: vault.find_words(int(given[k])) for k in ("binding", "escape") if given.get(k)}
        plain = {key: given.get(key, "") for key in ("character", "entity", "want")}
        return plain | hidden | {"matter": str(matter.id)}
    return {}
