"""Help, drawn from the command table."""

from kiosk.commands.next_steps import next_steps
from kiosk.common.wording import capital, listing, numbered, sentences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints, offer
from kiosk.dialog.turn import Instead, Refusal, Turn
from kiosk.game.campaign import Campaign
from kiosk.messages.reply import Card, Row

# The card is kept short: the first few rows of the menus that are used in play.
_ON_THE_CARD = {"Dice": 5, "Scenes": 2, "Desperate Deals": 2, "Fight": 2, "Journal": 1}
_ANY_TIME = ("what can i say", "status", "repeat", "again", "undo", "skip", "stop", "pause")


def _rows(t: Turn, menu: str) -> list[Row]:
    return [Row(menu), *(Row(*each) for each in t.help[menu].items())]


@command("help", "help with {topic}", "all commands {topic=all}", read_only=True, reserved=True)
def help_(t: Turn) -> CommandResult:
    """Hear a few things to say just now. “All commands” lists the rest."""
    topic = t.answers.get("topic", "")
    if topic in t.help:
        rows = _rows(t, topic)[1:]
        names = tuple(capital(row.label) for row in rows)
        return CommandResult(Card("Help", topic, rows=tuple(rows)), "You can say:", items=names)
    if topic:
        rows = [row for name in t.help for row in _rows(t, name)]
        say = f"To hear a menu, say help with {listing((name.lower() for name in t.help), 'or')}."
        return CommandResult(Card("Help", "", say, rows=tuple(rows)), say)
    examples = _examples(t.campaign)
    rows = [Row(label, f"“{words}”") for label, words in examples.items()]
    card = Card("Help", "Talk as you would to a GM", rows=tuple(rows))
    say = sentences("Try", *examples.values(), "For the full list, say all commands").replace(
        "Try.", "Try:"
    )
    return CommandResult(
        card, say, offers=hints(offer("all commands", "help", topic="all"), "print commands")
    )


def _examples(campaign: Campaign) -> dict[str, str]:
    if campaign.fight:
        return {
            "Fight on": "I press with my Grant",
            "Change a foe": "Fighter two holds",
            "Give in": "I yield",
            "Finish": "The fight is over",
        }
    if campaign.has_party:
        first, second = (each.name for each in campaign.cast[:2])
        return {
            "Roll": f"{first} rolls hard Grant",
            "Together": f"{first} and {second} roll together",
            "Read": f"What is {second}'s Binding?",
            "Fight": "Melee against three guards",
        }
    examples = {"Oracle": "Is the door locked? Unlikely.", "Spark": "Give me a spark"}
    if not campaign.hero.id:
        return examples | {"Roll": "Roll hard mundane", "Begin": "Pick a character"}
    examples["Roll"] = "I use my Grant to melt the lock"
    if campaign.scene:
        meeting = "I meet a ferryman called Osk"
        return examples | {"People": meeting, "Scene": "Close the scene, I got the ledger"}
    return examples | {"Scene": "New scene at the docks, I need the ledger"}


@command("what can i say", read_only=True, reserved=True)
def what_can_i_say(t: Turn) -> CommandResult:
    """Hear what fits just now."""
    question = t.seat.question
    if question is None and t.campaign.fight:
        phrases = ["press, to wound", "hold, to defend", "maneuver, for Advantage", "yield"]
        phrases += ["I flee", "desperate deal"]
    elif question is None:
        phrases = [each.phrase for each in next_steps(t.campaign)] + ["status", "help"]
    else:
        answers = {
            "choice": ["a choice or its number"],
            "die": ["the numbers you rolled"],
            "secret": ["a number from the prepared list"],
            "lock": ["nothing: press the lock's buttons"],
            "text": ["your own words", *["a suggestion's number"] * bool(question.choices)],
        }[question.kind]
        phrases = [*answers, *["read choices"] * bool(question.choices), "skip", "back", "cancel"]
    words = f"You can say {listing(phrases, 'or')}."
    return CommandResult(Card("Help", "Just now", words), words, offers=hints("help"))


@command("read choices", "suggestions", read_only=True, reserved=True, listed=False)
def read_choices(t: Turn) -> CommandResult:
    """Hear the open question's choices or suggestions, by number."""
    question = t.seat.question
    if not question:
        raise Instead("what can i say" if t.campaign.fight else "inspire")
    if not question.choices:
        raise Refusal("I have no suggestions for this one. Say spark for an idea, or skip.")
    listed = ((n, sentences(each.label, each.note)) for n, each in question.numbered)
    return CommandResult(Card(), "", items=numbered(listed))


@command("print commands", "print reference card", read_only=True)
def print_commands(t: Turn) -> CommandResult:
    """Print a reference card of the voice commands."""
    rows = [
        Row(name, " · ".join(map(_pattern, list(t.help[name])[:most])))
        for name, most in _ON_THE_CARD.items()
    ]
    rows.append(Row("Any time", " · ".join(_ANY_TIME)))
    wake_word = t.settings.voice.wake_word.title()
    card = Card("Reference", f"“{wake_word}…”", "Say it first, or hold Talk.", rows=tuple(rows))
    t.print("reference", card)
    return CommandResult(card, "Printing the reference card.")


def _pattern(name: str) -> str:
    return {
        "oracle": "oracle almost certain / likely / even odds / unlikely / remote",
        "roll": "roll [hard / dire] grant / mundane / grey / binding",
        "check binding": "check binding one / two / three",
        "duel": "quick fight · press grant against hold mundane",
        "exchange": "exchange · press / hold / maneuver",
    }.get(name, name)
