"""One slip of each kind, for tests and pictures."""

from kiosk.messages.reply import Board, Card, Combatant, Die, Row, Seal, Slip
from kiosk.store.vault import Secret

SEAL = Seal(7, "The Drowned Choir", "Mara Quill")
SEALED = Slip("sealed-binding", Card(seal=SEAL))
ESCAPE = Slip("sealed-escape", Card(seal=Seal(8, "The Drowned Choir", "Mara Quill")))
CANDIDATES = (
    "Never sleep twice under the same roof.",
    "You must answer every question that a child asks you, truthfully and at once.",
    "Whenever the Lantern Court calls on you to keep a secret, you must sing it to running "
    "water before the next dawn.",
)
LONGEST = tuple((f"{text} " * 7)[:239] + "." for text in CANDIDATES)
LONGEST_SEAL = Seal(9999, ("The Weeping Mother of Many Waters " * 2)[:60], "W" * 60)


def secret(die, candidates=CANDIDATES):
    return Secret(candidates, die)


def spark(word="Threshold", dice=(3, 5)):
    card = Card("Spark", word, dice=tuple(map(Die, dice)), emblems=(word,))
    return Slip("spark", card)


def _fighter(number, name, side, stakes, wounds, note=""):
    return Combatant(number, name, side, stakes, "Press", wounds, 2, "Mundane", note=note)


OPEN_SLIPS = (
    spark(),
    Slip(
        "oracle",
        Card(
            "The Oracle · Unlikely",
            "Yes",
            "and an opportunity",
            dice=(Die(6),),
            rows=(Row("Question", "Is the ferryman still waiting at the foot of the steps?"),),
        ),
    ),
    Slip(
        "reckoning",
        Card(
            "A Reckoning",
            "Tithe",
            "The Lantern Court demands something.",
            dice=(Die(4), Die(2, "plain"), Die(5, "arbiter"), Die(3, "reckoning")),
            rows=(Row("Owed", "A secret you swore to keep"), Row("Until paid", "Grant −1 die")),
        ),
    ),
    Slip(
        "person",
        Card(
            "Quick Contract",
            "The Ferryman",
            "Wary",
            rows=(
                Row("Want", "To be across before the bells."),
                Row("Can’t", "Carry anyone who has not paid."),
                Row("Loophole", "Nobody said that it must be coin."),
            ),
        ),
    ),
    Slip(
        "character",
        Card(
            "Character",
            "Mara Quill",
            "Locks, river lore, lying",
            rows=(
                Row("The Lantern Court"),
                Row("Domain", "Light and secrets"),
                Row("Grant", "See in any dark; read what was erased; walk unnoticed by lamplight."),
                Row("Binding", "Never put out a flame."),
                Row("Grey", "Light belongs to its bearer.", struck=True),
                Row("Grey", "Light belongs to its maker."),
                Row("The Drowned Choir"),
                Row("Binding", "Under seal 7"),
            ),
        ),
    ),
    Slip(
        "fight",
        Card(
            "The fight is over",
            "Mara Quill stands",
            "after four Exchanges",
            board=Board(
                4,
                (
                    _fighter(1, "Mara Quill", 0, "Reach the ferry", 2),
                    _fighter(2, "The Toll Warden", 1, "Take her alive", 4, "Fallen"),
                    _fighter(3, "His hound", 1, "", 1, "Yielded"),
                ),
            ),
        ),
    ),
    Slip(
        "session",
        Card(
            "Receipt · The Salt Road",
            "Session 3",
            rows=(
                Row("Scenes", "4"),
                Row("Rolls", "17"),
                Row("Reckonings", "2"),
                Row("Still owed"),
                Row("Tithe", "The Lantern Court"),
                Row("Thread", "Who paid the ferryman?"),
            ),
        ),
    ),
    Slip(
        "reference",
        Card(
            "Voice commands",
            detail="Say “arbiter”, then:",
            rows=(
                Row("Dice", "oracle almost certain / likely / even odds · spark · disposition"),
                Row("Desperate Deals", "desperate deal · check binding one / two / three"),
            ),
        ),
    ),
    Slip("test", Card()),
    Slip(
        "card", Card("The seal is broken", "It binds", CANDIDATES[0], seal=Seal(7, "X", "", True))
    ),
)
