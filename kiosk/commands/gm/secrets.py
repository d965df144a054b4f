"""GM-only notes, threads and terms. Their words leave the vault only when they are revealed."""

from kiosk.commands.story.clocks import ask_boxes, clock_name, start_clock
from kiosk.commands.story.people import pick_person, someone
from kiosk.commands.story.threads import open_thread
from kiosk.common.text import NAME_LIMIT, NOTE_LIMIT
from kiosk.common.wording import capital, count, number, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.game.campaign import Campaign, ref
from kiosk.game.events import Met, Note
from kiosk.game.gm_secrets import KIND_NAMES, GmSecret, SecretKind
from kiosk.game.names import free_name, same_name
from kiosk.game.tracks import set_marked
from kiosk.messages.reply import Card

TITLE = "For the GM alone"
WORDS, NAME = "hidden", "hidden name"
_TERMS: list[SecretKind] = ["want", "cant", "loophole"]


def a_secret(campaign: Campaign) -> str | None:
    return None if campaign.secrets else "The GM keeps no secret notes. Say secret note."


def _row_of_words(t: Turn, kind: SecretKind) -> int:
    t.card = Card(TITLE, f"A secret {KIND_NAMES[kind]}", "Players, look away.")
    t.secret(WORDS, "GM, write it.", limit=NOTE_LIMIT)
    return int(t.answers[WORDS])


def _keep(t: Turn, kind: SecretKind, person: int = 0) -> CommandResult:
    campaign = t.campaign
    secret = campaign.add_secret(kind, _row_of_words(t, kind), person)
    card = Card(TITLE, f"Secret {secret.number}", f"{campaign.secret_label(secret)}, kept unseen.")
    say = f"Kept, as secret {number(secret.number)}."
    return CommandResult(
        card, say, result={"secret": secret.number}, offers=hints("print gm sheet")
    )


@command("secret note", tail=WORDS, private=True, aside=True)
def secret_note(t: Turn) -> CommandResult:
    """Write a note that only the GM can read, as in “secret note: the abbot is the mole”."""
    return _keep(t, "note")


@command("secret thread", tail=WORDS, private=True, aside=True)
def secret_thread(t: Turn) -> CommandResult:
    """Note a loose end that the table does not know of yet."""
    return _keep(t, "thread")


@command("secret clock", tail=WORDS, private=True, aside=True)
def secret_clock(t: Turn) -> CommandResult:
    """Start a clock that only the GM can read. `tick secret clock` marks it."""
    _row_of_words(t, "clock")
    boxes = ask_boxes(t)
    told = _keep(t, "clock")
    t.campaign.secrets[-1].boxes = boxes
    return told


@command("tick secret clock", needs=a_secret, aside=True)
def tick_secret_clock(t: Turn) -> CommandResult:
    """Mark a secret clock. Only the GM's sheet and phone show how far it has run."""
    t.answers["kind"] = "clock"
    secret = _pick(t, "Tick")
    secret.marked = min(secret.marked + 1, secret.boxes)
    return plain_result(TITLE, "Ticked", t.campaign.gm_label(secret) * (t.seat.role == "gm"))


@command(
    "secret terms",
    "secret (want {term=want}|can't {term=cant}|loophole {term=loophole}) [(for|of) {person}]",
    aside=True,
    tail=WORDS,
    private=True,
)
def secret_terms(t: Turn) -> CommandResult:
    """Give someone a GM-only Want, Can't or Loophole, as in “secret want for Osk: the bell”."""
    t.card = Card(TITLE, "Secret terms")
    unmet = {f"#{each.id}": each.id for each in t.campaign.secrets if each.kind == "person"}
    if NAME in t.answers:
        whose = _unmet(t, NAME).id
    elif not (whose := unmet.get(t.answers.get("person", ""), 0)):
        if reason := someone(t.campaign):
            raise Refusal(reason)
        whose = pick_person(t, "Whose?").id
    return _keep(t, t.one_of("term", "Which term?", _TERMS, KIND_NAMES.__getitem__), whose)


def _unmet(t: Turn, key: str) -> GmSecret:
    """The secret person of this name, who is made if there is none."""
    name = t.secret(key, "GM, their name.", limit=NAME_LIMIT)
    if len(name) > NAME_LIMIT:
        raise Refusal(f"That name is too long: the limit is {NAME_LIMIT} characters.")
    people = (each for each in t.campaign.secrets if each.kind == "person")
    known = next((e for e in people if same_name(t.store.vault.words(e.row), name)), None)
    return known or t.campaign.add_secret("person", int(t.answers[key]))


@command("secret person", tail=WORDS, private=True, aside=True)
def secret_person(t: Turn) -> CommandResult:
    """Prepare someone whom the table has not met. `reveal person` brings them in."""
    t.card = Card(TITLE, "A secret person", "Players, look away.")
    person = _unmet(t, WORDS)
    for term in (each for each in _TERMS if t.answers.get(f"{WORDS} {each}")):
        t.campaign.add_secret(term, int(t.answers[f"{WORDS} {term}"]), person.id)
    said = f"Kept, as secret {number(person.number)}."
    return CommandResult(
        Card(TITLE, f"Secret {person.number}"), said, result={"secret": person.number}
    )


def _bring_in(t: Turn, secret: GmSecret, name: str) -> None:
    """Their true terms stay secret."""
    campaign = t.campaign
    known = next((each for each in campaign.people if same_name(each.name, name)), None)
    person = known or campaign.add_person(capital(name), "")
    for term in (each for each in campaign.secrets if each.person == secret.id):
        term.person = person.id
    t.record(Met(ref(person), "", person.disposition))


def _pick(t: Turn, title: str) -> GmSecret:
    t.unlock()
    campaign, kind = t.campaign, t.answers.get("kind")
    secrets = [each for each in campaign.secrets if kind in (None, each.kind)]
    if wanted := t.answers.get("number"):
        secrets = [each for each in secrets if str(each.number) == wanted]
    if not secrets:
        raise Refusal(f"There is no secret {wanted or kind}.")
    t.card = Card(title, capital(count(len(secrets), "secret")), "The GM's sheet has their words.")
    secret = t.pick("secret", "Which?", secrets, lambda each: (campaign.secret_label(each), ""))
    t.card = Card(title, f"Secret {secret.number}", campaign.secret_label(secret))
    t.form.about_words = secret.row
    return secret


@command(
    "reveal secret",
    "reveal [secret] (note {kind=note}|thread {kind=thread}|want {kind=want}|can't {kind=cant}"
    "|loophole {kind=loophole}|clock {kind=clock}|person {kind=person})",
    needs=a_secret,
    aside=True,
)
def reveal_secret(t: Turn) -> CommandResult:
    """Tell the table one secret. It becomes an ordinary note, thread or term."""
    secret = _pick(t, "Reveal")
    if any(each.id == secret.person for each in t.campaign.secrets):
        raise Refusal("That is a term of someone whom the table has not met. Reveal them first.")
    if not t.confirm(f"Reveal secret {number(secret.number)}? This cannot be undone."):
        return plain_result("Reveal", "Still secret")
    campaign, words = t.campaign, t.store.vault.words(secret.row)
    label = campaign.secret_label(secret)
    campaign.secrets.remove(secret)
    t.final = True
    if secret.kind == "thread":
        label = open_thread(t, words).card.verdict
    elif secret.kind == "person":
        _bring_in(t, secret, words)
        label = "You meet"
    elif secret.kind == "clock":
        name = free_name(clock_name(words), (each.name for each in campaign.tracks))
        set_marked(campaign, start_clock(t, name, secret.boxes), campaign.nobody, secret.marked)
        label = f"A clock, at {secret.marked} of {secret.boxes}"
    elif person := next((each for each in campaign.people if each.id == secret.person), None):
        was = getattr(person, secret.kind)
        setattr(person, secret.kind, words)
        pattern = "{who}'s " + KIND_NAMES[secret.kind] + " is revealed: {words}"
        t.journal("reveal", pattern, {"It had seemed": was}, who=person, words=words)
    else:
        t.record(Note(words))
    result: dict[str, object] = {"secret": secret.number, "kind": secret.kind, "words": words}
    return CommandResult(Card("Revealed", label, words), sentences(label, words), result=result)


@command("edit secret", needs=a_secret)
def edit_secret(t: Turn) -> CommandResult:
    """Write a secret afresh. It keeps its number."""
    secret = _pick(t, "Edit a secret")
    secret.row = _row_of_words(t, secret.kind)
    return plain_result(TITLE, "So written", f"Secret {secret.number} has its new words.")


@command("delete secret", needs=a_secret, reach="owner")
def delete_secret(t: Turn) -> CommandResult:
    """Drop a secret that will never be told."""
    secret = _pick(t, "Delete")
    if not t.confirm(f"Delete secret {number(secret.number)}?"):
        return plain_result("Delete", "Kept")
    t.campaign.secrets = [e for e in t.campaign.secrets if secret.id not in (e.id, e.person)]
    return plain_result("Delete", "Deleted", "", "undo")
