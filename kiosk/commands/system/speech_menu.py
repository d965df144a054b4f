"""How the kiosk speaks and listens."""

from kiosk.common.extra_models import DICTATION
from kiosk.dialog.command import command
from kiosk.dialog.listening_in import obstacle
from kiosk.dialog.result import CommandResult, plain_result
from kiosk.dialog.turn import Refusal, Turn
from kiosk.messages.reply import Choice
from kiosk.messages.request import TABLE

_VOLUME_STEP, _RATE_STEP = 15, 20
# Never silent, or someone with their eyes shut could not find the way back.
_VOLUMES, _RATES = (10, 100), (100, 300)
_MODES = {
    "wake-word": Choice("wake-word", "Wake word", "Listen for the wake word, or Talk"),
    "push-to-talk": Choice("push-to-talk", "Push to talk", "Listen only after Talk"),
    "off": Choice("off", "Off", "Close the microphone"),
    "auto": Choice("auto", "Automatic", "Wake word alone, push to talk at a table"),
}


def _nudge(t: Turn, name: str, step: int, limits: tuple[int, int], word: str) -> CommandResult:
    was = getattr(t.settings.speech, name)
    now = min(limits[1], max(min(limits[0], was), was + step))
    t.prefer(f"speech.{name}", now)
    return plain_result("Speech", word if now != was else f"No {word.lower()} than this")


@command("louder", "speak up", read_only=True)
def louder(t: Turn) -> CommandResult:
    """Raise the volume."""
    return _nudge(t, "volume", _VOLUME_STEP, _VOLUMES, "Louder")


@command("quieter", read_only=True)
def quieter(t: Turn) -> CommandResult:
    """Lower the volume."""
    return _nudge(t, "volume", -_VOLUME_STEP, _VOLUMES, "Quieter")


@command("set volume", read_only=True, listed=False)
def set_volume(t: Turn) -> CommandResult:
    """Set the volume, as in “volume 50”. Up to ten, a number is out of ten."""
    steps = [Choice(str(n), f"{n}%", number=n) for n in range(10, 100, 10)]
    steps.append(Choice("100", "Full", words=("one hundred",), number=100))
    if not t.answers.get("level", "").isdecimal():
        t.choose("level", "How loud, from 10 to 100?", steps, aloud="none")
    level = int(t.answers["level"])
    level *= 10 if level <= 10 and "percent" not in t.answers else 1
    if not _VOLUMES[0] <= level <= _VOLUMES[1]:
        raise Refusal(f"The volume runs from {_VOLUMES[0]} to {_VOLUMES[1]} percent.")
    t.prefer("speech.volume", level)
    return plain_result("Speech", f"Volume {level}%")


@command("faster", read_only=True)
def faster(t: Turn) -> CommandResult:
    """Speak more quickly."""
    return _nudge(t, "rate", _RATE_STEP, _RATES, "Faster")


@command("slower", read_only=True)
def slower(t: Turn) -> CommandResult:
    """Speak more slowly."""
    return _nudge(t, "rate", -_RATE_STEP, _RATES, "Slower")


@command("terse mode", "be brief", read_only=True)
def terse_mode(t: Turn) -> CommandResult:
    """Speak only the verdicts."""
    t.prefer("speech.terse", True)
    return plain_result("Speech", "Terse")


@command("full speech", read_only=True)
def full_speech(t: Turn) -> CommandResult:
    """Leave terse mode."""
    t.prefer("speech.terse", False)
    return plain_result("Speech", "Full speech", "I will give reasons too.")


@command(
    "listening mode",
    "wake word mode {mode=wake-word}",
    "push to talk {mode=push-to-talk}",
    "microphone off {mode=off}",
    read_only=True,
)
def listening_mode(t: Turn) -> CommandResult:
    """Choose when the kiosk listens: for the wake word, after Talk, or never."""
    chosen = _MODES[
        t.choose("mode", "When shall I listen?", list(_MODES.values()), t.settings.voice.mode)
    ]
    if chosen.value == "off" and not t.confirm("Only a button or key can turn it back on. Sure?"):
        return plain_result("Listening", "Still listening")
    t.prefer("voice.mode", chosen.value)
    return plain_result("Listening", chosen.label, chosen.note + ".")


@command("listen in", read_only=True, risk="ends", reach="story")
def listen_in(t: Turn) -> CommandResult:
    """Play alone with no wake word: just narrate, ask the Oracle and make requests."""
    if reason := obstacle(t.campaign, t.settings):
        raise Refusal(reason)
    if not DICTATION.is_in(t.folders.extra_models):
        raise Refusal(
            "Listening in needs the Moonshine model, and 2 GB of memory. "
            "To fetch it, run bound-kiosk model --extra."
        )
    if not t.context.listening_in.possible or t.seat.name != TABLE:
        raise Refusal("Listening in is started at the kiosk itself, which has the microphone.")
    t.context.listening_in.during = t.info.id, t.campaign.session
    advice = "Tell the story, and ask what you like. To end it, say stop listening."
    return plain_result("Listening", "Listening in", advice, "stop listening")


@command("stop listening", "stop listening in", read_only=True, reserved=True)
def stop_listening(t: Turn) -> CommandResult:
    """Go back to the wake word."""
    if not t.context.listening_in.on:
        return plain_result("Listening", "I was not listening in")
    t.context.listening_in.during = None
    why = "It has been quiet for ten minutes." * ("why" in t.answers)
    return plain_result("Listening", "I have stopped listening in", why, "listen in")
