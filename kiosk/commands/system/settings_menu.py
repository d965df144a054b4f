"""The settings that players change at the kiosk, and the tour."""

from dataclasses import dataclass
from operator import attrgetter
from typing import get_args

from kiosk.common.config.printer_settings import Automatic
from kiosk.dialog import preferences
from kiosk.dialog.command import command
from kiosk.dialog.result import CommandResult, hints
from kiosk.dialog.turn import Turn
from kiosk.messages.reply import Card, Choice, Effect, Row


@dataclass(frozen=True)
class Preference:
    """One line of the settings menu."""

    name: str
    key: str
    prompt: str
    values: dict[str, object]  # by the words for each

    def words(self, turn: Turn) -> str:
        """How it stands. The settings file may hold a value that is not on offer here."""
        value = attrgetter(self.key)(turn.settings)
        return next((words for words, each in self.values.items() if each == value), str(value))


_ON_OFF: dict[str, object] = {"on": True, "off": False}
_SETTINGS = (
    Preference("large text", "screen.large_text", "Large text?", _ON_OFF),
    Preference("reduced motion", "screen.reduced_motion", "Reduced motion?", _ON_OFF),
    Preference(
        "rotation",
        "screen.rotation",
        "Which way up is the picture?",
        {"upright": 0, "turned right": 90, "upside down": 180, "turned left": 270},
    ),
    Preference(
        "idle screen",
        "screen.idle_minutes",
        "How soon does the screen rest?",
        {"one minute": 1, "five minutes": 5, "twenty minutes": 20, "never": 0},
    ),
    Preference(
        "volume",
        "speech.volume",
        "How loud?",
        {"silent": 0, "quiet": 40, "moderate": 60, "normal": 80, "loud": 100},
    ),
    Preference("pace", "speech.rate", "How fast?", {"slow": 140, "normal": 170, "fast": 210}),
    Preference("terse speech", "speech.terse", "Terse speech?", _ON_OFF),
    Preference(
        "listening",
        "voice.mode",
        "When does the kiosk listen?",
        {
            "automatic": "auto",
            "wake word": "wake-word",
            "push to talk": "push-to-talk",
            "off": "off",
        },
    ),
    Preference(
        "sealed slips",
        "printer.seal_style",
        "How are sealed slips folded?",
        {"one packet": "packet", "three tabs": "tabs"},
    ),
)
_SLIPS = "automatic slips"
_RESET = "reset"
_DONE = "done"
_KINDS: tuple[str, ...] = get_args(Automatic)


def _choice(words: str, note: str = "") -> Choice:
    return Choice(words, words.capitalize(), note)


@command(
    "settings",
    "(large text {setting=large text}|reduced motion {setting=reduced motion})"
    " {switch:value} {once=yes}",
    reach="owner",
)
def settings(turn: Turn) -> CommandResult:
    """Change the screen, the speech, listening and what prints by itself."""
    turn.card = Card("Settings")
    printing = len(turn.settings.printer.automatic)
    choices = [
        *(_choice(setting.name, setting.words(turn)) for setting in _SETTINGS),
        _choice(_SLIPS, f"{printing} of {len(_KINDS)}"),
        _choice(_RESET),
        _choice(_DONE),
    ]
    default = _DONE if "changed" in turn.answers else None
    name = turn.choose("setting", "What will you change?", choices, default, aloud="none")
    if name == _DONE:
        rows = tuple(Row(choice.label, choice.note) for choice in choices if choice.note)
        return CommandResult(
            Card("Settings", rows=rows), "The settings are kept.", offers=hints("home")
        )
    said = _change(turn, name)
    if "once" in turn.answers:
        return CommandResult(Card("Settings", said), f"{said}.")
    turn.then("settings", changed="yes")
    return CommandResult(Card("Settings"), f"{said}.")


def _change(turn: Turn, name: str) -> str:
    if name == _RESET:
        if not turn.confirm("Undo every change made here?"):
            return "Nothing is changed"
        preferences.forget(turn.store)
        return "The settings are as they began"
    if name == _SLIPS:
        automatic = turn.settings.printer.automatic
        kinds = [_choice(kind, "prints" if kind in automatic else "on request") for kind in _KINDS]
        kind = turn.choose("value", "Switch which slip?", kinds)
        turn.prefer("printer.automatic", [k for k in _KINDS if (k in automatic) != (k == kind)])
        return f"{kind.capitalize()} slips print {'on request' if kind in automatic else 'unasked'}"
    setting = next(each for each in _SETTINGS if each.name == name)
    choices = [_choice(words) for words in setting.values]
    now = setting.words(turn)
    words = turn.choose("value", setting.prompt, choices, now if now in setting.values else None)
    turn.prefer(setting.key, setting.values[words])
    return f"{name.capitalize()}: {words}"


@command("tour", "show me around", reach="table")
def tour(turn: Turn) -> CommandResult:
    """Show what the buttons do."""
    rows = (
        Row("Oracle", "Answers a yes-or-no question."),
        Row("Spark", "Gives a word to weave into the story."),
        Row("Roll", "Rolls for an action."),
        Row("Talk", "Listens while you hold it."),
        Row("Menu", "Has all the rest, for Previous, Next, OK and Back."),
    )
    return CommandResult(
        Card("The buttons", rows=rows), "Here is how it works.", effect=Effect("tour")
    )
