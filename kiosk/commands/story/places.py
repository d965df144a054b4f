"""Places and factions. Each gathers whatever the journal says of it."""

import re

from kiosk.commands.story import memory
from kiosk.common.counted import JOINT, counted
from kiosk.common.english import word_list
from kiosk.common.text import NAME_LIMIT, key
from kiosk.common.wording import capital, listing, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Retry, Turn
from kiosk.game.campaign import Campaign
from kiosk.game.names import same_name
from kiosk.game.world import Feature, FeatureKind, place_in
from kiosk.messages.reply import Card, Row

_CAPITALISED = r"(?:(?:[Tt]he|of|de|van) )?[^\W\d_a-z][\w'’-]*"
_NAME = re.compile(rf"{_CAPITALISED}(?: {_CAPITALISED})*")


def _called(campaign: Campaign, name: str) -> Feature | None:
    known = (f for f in campaign.features for n in (f.name, *f.aliases) if same_name(n, name))
    return next(known, None)


def _add(campaign: Campaign, kind: FeatureKind, name: str) -> Feature:
    campaign.features.append(Feature(campaign.new_id(), kind, capital(name)))
    return campaign.features[-1]


def visit(t: Turn, where: str) -> None:
    """A scene's Where is a place."""
    name = place_in(where)
    places = {each.id: each for each in t.campaign.features if each.kind == "place"}
    named = (places[each] for each in memory.named_in(t, name) if each in places)
    known = _called(t.campaign, name) or next(named, None)
    if known or name:
        (known or _add(t.campaign, "place", name)).visited = True


def meet(t: Turn, who: str) -> None:
    """Those whom a scene's Who names are people. "Two guards" and "just me" name nobody."""
    campaign = t.campaign
    unnamed = word_list("small", "nameless") | word_list("mood", "subjects") - {"the"}
    for part in re.split(JOINT, who)[::2]:
        item = re.sub(r".* (?:called|named) ", "", part)
        single = item.islower() and " " not in item and not item.endswith("s")
        found = _NAME.match(capital(item) if single else item)
        if not found or key(item).split()[:1] <= [""] or key(item).split()[0] in unnamed:
            continue
        name, role = found[0], item[found.end() :].strip(" .")
        is_counted = counted(item)[1] != item and not key(item).startswith("the ")
        if (
            not (is_counted or key(name) == "the" or memory.named_in(t, name))
            and name[:NAME_LIMIT] == name
        ):
            campaign.add_person(capital(name), "").role = capital(role) * role.startswith("the ")


def _new(t: Turn, kind: FeatureKind) -> CommandResult:
    t.card = Card(f"A {kind}", "What is it called?")
    if key(t.answers.get("name", "")) in ("it", "them", "that"):
        t.answers["name"] = _last_name(t)
    name = t.text("name", "What is it called?", (), None, limit=NAME_LIMIT).strip(" .")
    if known := _called(t.campaign, name):
        return plain_result(f"A {known.kind}", known.name, "That is known already.")
    feature = _add(t.campaign, kind, name)
    # A scene's Who may have taken it for a person.
    for person in [p for p in t.campaign.people if same_name(p.name, name) and not p.disposition]:
        t.campaign.people.remove(person)
        feature.merged += tuple(person.ids)
    t.journal(kind, "A " + kind + " is named: {it}", it=feature)
    say = f"A new {kind}: {feature.name}."
    return CommandResult(Card(f"A {kind}", feature.name), say, result={kind: feature.name})


def _last_name(t: Turn) -> str:
    """What "add it as a place" means: the one new name in the last thing written."""
    told = " ".join(memory.told(t, row) for row in t.latest(1))
    common = word_list("mood", "subjects") | word_list("names", "everyday")
    names = {e for e in _NAME.findall(told) if key(e) not in common and not memory.named_in(t, e)}
    names = {each for each in names if f"called {each}" in told} or names
    if len(names) != 1:
        raise Retry("name", "")
    return str(names.pop())


@command("new place", tail="name", aside=True, secretly="secret note")
def new_place(t: Turn) -> CommandResult:
    """Keep a place, as in “add Blackreef as a place”. A scene's Where is one already."""
    return _new(t, "place")


@command("new faction", tail="name", aside=True, secretly="secret note")
def new_faction(t: Turn) -> CommandResult:
    """Keep a faction, as in “add the Salt Wardens as a faction”."""
    return _new(t, "faction")


def _listed(t: Turn, kind: FeatureKind) -> CommandResult:
    features = [each for each in t.campaign.features if each.kind == kind]
    features = [each for each in features if each.visited or "been" not in t.answers]
    if not features:
        return plain_result(f"{capital(kind)}s", "None yet", f"Say new {kind} to keep one.")
    rows = tuple(Row(each.name, _latest(t, each)) for each in features)
    names = [each.name for each in features]
    result: dict[str, object] = {f"{kind}s": names}
    return CommandResult(Card(f"{capital(kind)}s", rows=rows), "", "", result, items=(*names,))


def _latest(t: Turn, feature: Feature) -> str:
    return next((memory.when(row) for row in t.about(feature.ids, most=1)), "Not yet in the story")


@command("places", "where have i been {been=yes}", read_only=True)
def places(t: Turn) -> CommandResult:
    """Hear the places of the story."""
    return _listed(t, "place")


@command("factions", read_only=True)
def factions(t: Turn) -> CommandResult:
    """Hear the factions of the story."""
    return _listed(t, "faction")


def _a_feature(campaign: Campaign) -> str | None:
    return None if campaign.features else "There is no place or faction yet."


def _pick(
    t: Turn, key: str = "feature", prompt: str = "Which?", but: Feature | None = None
) -> Feature:
    t.card = Card("Places and factions")
    features = [each for each in t.campaign.features if each is not but]
    return t.pick(key, prompt, features, lambda each: (each.name, capital(each.kind)))


@command("rename place", "rename faction", needs=_a_feature, reach="story")
def rename_feature(t: Turn) -> CommandResult:
    """Give a place or a faction another name. It still answers to the old one."""
    feature = _pick(t)
    was = feature.name
    name = capital(t.text("name", "What is it called?", (), was, current=was, limit=NAME_LIMIT))
    if _called(t.campaign, name) not in (None, feature):
        raise Refusal(f"{name} is known already. To make them one, say merge places.")
    feature.name, feature.aliases = name, tuple(n for n in (*feature.aliases, was) if n != name)
    return plain_result(f"A {feature.kind}", name, f"It was {was}.")


@command("merge places", "merge factions", needs=_a_feature, reach="revision")
def merge_features(t: Turn) -> CommandResult:
    """Make one place or faction of two. It is then known by both names."""
    gone = _pick(t, prompt="Which is really another?")
    kept = _pick(t, "other", "And which is it?", gone)
    if not t.confirm(f"Make {listing((gone.name, kept.name))} one, called {kept.name}?"):
        return plain_result("Merge", "Kept apart")
    kept.merged += tuple(gone.ids)
    kept.aliases += (gone.name, *gone.aliases)
    kept.visited |= gone.visited
    t.campaign.features.remove(gone)
    return plain_result("Merge", kept.name, f"Also known as {gone.name}.")


@command("delete place", "delete faction", needs=_a_feature, reach="revision")
def delete_feature(t: Turn) -> CommandResult:
    """Take out a place or a faction. What was said of it stays in the journal."""
    feature = _pick(t)
    if not t.confirm("Delete it?", preface=sentences(feature.name)):
        return plain_result("Delete", "Kept")
    for row in t.about(feature.ids, only=feature.kind):
        t.erase(row)
    t.campaign.features.remove(feature)
    return plain_result("Delete", "Deleted", "", "undo")
