"""What the kiosk would accept by voice, and what the listener has heard."""

from msgspec import Struct

FREE_WORDS = "{*}"  # in a sampled sentence, stands for any words


class Phrase(Struct, frozen=True):
    """One of the expected phrases, as the listener heard it."""

    words: str
    prompt: int | None = None  # the Expectation that it answers; a stale one is dropped
    rivals: tuple[str, ...] = ()  # other phrases it may have been
    unsure: bool = False  # no rival, but too doubtful to act on unasked


class Hypothesis(Struct, frozen=True):
    """One way to hear a sentence, with a comma at each pause."""

    text: str
    score: float = 0.0  # its log likelihood, less that of the best


class Speech(Struct, frozen=True):
    """A sentence or a dictation, as the listener heard it. `language` makes Requests of it."""

    sound: tuple[bytes, ...]  # 16-bit samples, cut at pauses into pieces short enough to transcribe
    hypotheses: tuple[Hypothesis, ...] = ()  # best first; a dictation has none
    transcript: str = ""  # by Vosk's whole vocabulary, which stands in for the dictation model
    prompt: int | None = None
    invited: bool = False  # the kiosk had been told to listen, so this is not table talk
    addressed: bool = True  # False if the wake word began a remark, as in "Arbiter was there"
    record: bool = False  # the open question keeps recordings
    alternative: Phrase | None = None  # a phrase that it may be instead, or rivals to choose among
    runs_on: bool = False  # there was no pause after the wake word


class SentenceSample(Struct, frozen=True):
    """What players may say, as spoken words. `{slot}` stands for one of the campaign's names."""

    lines: tuple[str, ...] = ()
    odds: tuple[str, ...] = ()  # the wordings that finish a yes-or-no question


class Expectation(Struct, frozen=True):
    """The phrases that mean something now: lower-case words, numbers spelt out, no wake word.

    Phrases made from players' names may hold words that the voice model lacks.
    """

    prompt: int = 0  # changes whenever the open question does
    commands: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # to the open question
    interruptions: tuple[str, ...] = ()  # all that counts while the kiosk speaks
    open_ended: tuple[str, ...] = ()  # commands that free words may follow, after a pause
    names: dict[str, tuple[str, ...]] = {}  # the campaign's, as written, for each slot
    meanings: dict[str, str] = {}  # equal for phrases that do the same
    dictation: bool = False  # the open question takes free speech
    naming: bool = False  # and that is only a name
    record: bool = False  # and its recording is kept
    continuous: bool = False  # and more will follow each answer, however long the pause
    private: bool = False  # what is heard must not be shown or logged
    table: bool = False  # the campaign is in table mode

    def meaning(self, phrase: str) -> str:
        """The same for all phrases that do the same."""
        return self.meanings.get(phrase, phrase)

    @property
    def proper_names(self) -> tuple[str, ...]:
        """Each word of a name that is written with a capital."""
        words = (word for each in self.names.values() for name in each for word in name.split())
        return tuple(dict.fromkeys(w for w in words if w[0].isupper() and w[2:] and w != "The"))
