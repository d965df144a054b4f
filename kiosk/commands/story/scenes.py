"""Frame, play, close."""

from kiosk.commands.contracts.character_sheet import read_rows
from kiosk.commands.contracts.seals import live_candidates
from kiosk.commands.dice.oracle import tell_spark
from kiosk.commands.preconditions import a_scene, no_fight
from kiosk.commands.story import memory, suggestions
from kiosk.commands.story.places import meet, visit
from kiosk.commands.story.recap import scene_rows
from kiosk.common.wording import capital, sentences
from kiosk.dialog.command import command, follow_up
from kiosk.dialog.result import CommandResult, hints, plain_result
from kiosk.dialog.turn import Turn
from kiosk.game.campaign import Campaign
from kiosk.game.events import INTERRUPTS, SceneClosed, SceneOpened
from kiosk.game.story import Scene
from kiosk.messages.reply import Card, Choice, Die, Offer, Row
from kiosk.rules import interrupt_due, interrupts

ENOUGH_SCENES = 5


def _part(
    t: Turn, key: str, prompt: str, offered: list[str], preface: str = "", hint: str = ""
) -> str:
    """A scene that is opened or closed in one breath is not asked for the rest."""
    words = t.text(key, prompt, offered, preface=preface, hint=hint, needed=False)
    return capital(words) if t.form.brief else words


def _between_scenes(campaign: Campaign) -> str | None:
    if campaign.scene:
        return f"Scene {campaign.scene.number} is still open. Say close scene, or cut scene."
    return None


@command("new scene", "frame a scene", needs=_between_scenes, runs_on=True)
def new_scene(t: Turn) -> CommandResult:
    """Frame a scene: where, who, and what is at stake."""
    campaign = t.campaign
    scene = Scene(campaign.scenes_closed + 1)
    title, turn = f"Scene {scene.number} · Frame", scene.number - 1
    t.offers = (Offer("Spark", "spark"), Offer("Oracle", "oracle"))

    t.card = Card(title, "Where?", campaign.seed)
    places = suggestions.some("places", turn)
    scene.where = _part(t, "where", "Where are you?", places, preface=campaign.seed)
    t.card = Card(title, "Who?", campaign.seed, rows=scene_rows(scene))
    known = [person.name for person in campaign.people[-3:]]
    scene.who = _part(t, "who", "Who is there?", known + suggestions.some("company"))
    t.card = Card(title, "At stake?", campaign.seed, rows=scene_rows(scene))
    scene.stake = _part(
        t, "stake", "What is at stake?", suggestions.some("stakes of a scene", turn)
    )

    campaign.open_scene(scene)
    campaign.move_on()
    rows, reminder = scene_rows(scene), live_candidates(campaign)
    t.record(SceneOpened(scene.number, scene.where, scene.who, scene.stake))
    met = memory.last_meetings(t, ", ".join(row.text for row in rows))
    visit(t, scene.where)
    meet(t, t.answers.get("who", ""))
    card = Card(t.info.name, f"Scene {scene.number}", rows=(*rows, *met, *reminder))
    # A Deal's candidates are always shown, but read only in the evening's first scene.
    reminder = [*reminder * (not campaign.session_scenes), *met]
    understood = read_rows(rows) if t.form.brief else ""
    say = sentences(f"Scene {scene.number} begins", understood, read_rows(reminder))
    return CommandResult(card, say, result={"scene": scene.number})


@command(
    "close scene",
    "end scene",
    runs_on=True,
    needs=lambda campaign: a_scene(campaign) or no_fight(campaign),
)
def close_scene(t: Turn) -> CommandResult:
    """Say what changed and what follows. Every third Close rolls for the Interrupt."""
    campaign, number = t.campaign, t.campaign.scene_number
    title = f"Scene {number} · Close"
    t.card = Card(title, "What changed?", "If nothing did, it was filler: say cut scene.")
    changed = _part(t, "changed", "What changed?", suggestions.some("changes", number - 1))
    t.card = Card(title, "What follows?", changed)
    offered = suggestions.some("sequels", number - 1)
    follows = _part(t, "follows", "What follows?", offered, hint="It seeds the next Frame.")
    die = t.roll("die", "The Interrupt die")[0] if interrupt_due(number) else None

    interrupt = interrupts(die) if die else None
    result: dict[str, object] = {"scene": number, "interrupt": interrupt, "die": die}
    text = t.record(SceneClosed(number, changed, follows, interrupt), result)
    campaign.leave_scene()
    campaign.scenes_closed, campaign.seed, campaign.returning = number, follows, 0
    campaign.session_scenes += 1
    if interrupt and campaign.open_threads:
        t.owe("interrupt", "The Interrupt", None)
    elif interrupt:
        campaign.seed = "An Interrupt: something from earlier returns uninvited."
    tired = campaign.session_scenes >= ENOUGH_SCENES
    rest = "That is a full evening's story. When the choices start to come easy, end the session."
    card = Card(
        title,
        "Interrupt" if interrupt else "Closed",
        sentences(INTERRUPTS[interrupt], rest * tired),
        "bad" if interrupt else "plain",
        (Die(die),) if die else (),
        (Row("What follows", follows),) if follows and not interrupt else (),
    )
    offers = hints("new scene", "end session" * tired, "new thread")
    return CommandResult(card, sentences(text, rest * tired), text, result, offers)


@follow_up("interrupt", "The Interrupt")
def interrupt(t: Turn) -> CommandResult:
    t.card = Card("The Interrupt", "What returns?", "Pick what would be least welcome now.", "bad")
    threads = {f"#{thread.id}": thread for thread in t.campaign.open_threads}
    choices = [Choice(f"#{e.id}", e.words, number=e.number) for e in t.campaign.open_threads]
    choices.append(Choice("other", "Something else", number=t.campaign.last_thread + 1))
    chosen = t.choose("thread", "Which thread is least welcome?", choices, aloud="numbers")
    people = [person.name for person in t.campaign.people[-4:]]
    thread = threads.get(chosen)
    words = thread.words if thread else t.text("what", "What returns?", people, None)
    t.campaign.seed, t.campaign.returning = f"The Interrupt: {words}", thread.id if thread else 0
    t.journal("interrupt", "The Interrupt: {what}", what=thread or words)
    return plain_result("The Interrupt", "It returns", words, "new scene")


@command(
    "cut scene",
    "cut the scene",
    needs=lambda campaign: a_scene(campaign) or no_fight(campaign),
    risk="ends",
)
def cut_scene(t: Turn) -> CommandResult:
    """Drop a scene in which nothing changed. It does not count towards the Interrupt."""
    number = t.campaign.scene_number
    t.journal("cut", f"Scene {number} is cut as filler.")
    t.campaign.leave_scene()
    return plain_result(f"Scene {number}", "Cut", "It does not count.", "new scene")


@command("where am i", read_only=True)
def where_am_i(t: Turn) -> CommandResult:
    """Hear the scene, and whatever the kiosk is waiting for."""
    campaign = t.campaign
    if campaign.scene:
        verdict, rows = f"Scene {campaign.scene.number}", list(scene_rows(campaign.scene))
    else:
        verdict = "Between scenes" if campaign.scenes_closed else "Before the first scene"
        rows = [Row("What follows", campaign.seed)] if campaign.seed else []
    rows += (
        [Row("You are", campaign.hero.name)] if campaign.hero.id and not campaign.has_party else []
    )
    if campaign.fight:
        rows.append(Row("In a fight", f"Exchange {campaign.fight.exchanges + 1} is next"))
    return CommandResult(
        Card(t.info.name, verdict, rows=tuple(rows)), sentences(verdict, read_rows(rows))
    )


@command("i'm stuck", "i am stuck", aside=True, risk="rolls")
def stuck(t: Turn) -> CommandResult:
    """Try one of three remedies, drawn from your own Bindings, people and threads."""
    campaign = t.campaign
    # Each asking brings the next idea round, with no dice spent on it.
    turn = sum(line.id for line in t.latest(1))
    sealed = (each.deal for each in campaign.hero.deals if each.deal and each.sealed)
    bindings = [*campaign.hero.bindings, *(c for d in sealed for c in d.live_candidates.values())]
    precious = [person.name for person in campaign.people]
    precious += [thread.words for thread in campaign.open_threads]
    precious += [f"your Contract with {each.name}" for each in campaign.hero.live]
    binding = (bindings or ["whatever you have sworn"])[turn % max(1, len(bindings))]
    dear = (precious or ["what you care about most"])[turn % max(1, len(precious))]
    remedies = {
        "binding": ("Consult the Binding", f"Go where this leaves no good choice: {binding}"),
        "spark": ("Roll the Spark", "Let a word collide with the scene."),
        "threat": ("Threaten something precious", f"Put this in danger: {dear}"),
    }
    t.card = Card("Stuck", "Three remedies")
    choices = [Choice(value, *words) for value, words in remedies.items()]
    chosen = t.choose("remedy", "Which remedy?", choices, "spark", aloud="numbers")
    if chosen == "spark":
        return tell_spark(t)
    t.journal("remedy", "{advice}", advice=sentences(*remedies[chosen]))
    return plain_result("Stuck", remedies[chosen][0], sentences(remedies[chosen][1]))
