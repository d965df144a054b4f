"""Reading a line sentence by sentence. Each is a request, a question or narration."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from kiosk.common.english import template, word_list
from kiosk.common.text import TEXT_LIMIT
from kiosk.common.wording import split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.game.events import OracleAnswered
from kiosk.language import courtesy, mood
from kiosk.language.clauses import Clauses
from kiosk.language.guesser import Verdict
from kiosk.language.matcher import Reading
from kiosk.language.odds import ODDS, read_question, speaks_of_odds
from kiosk.language.pronouns import Referents
from kiosk.language.sentence import Sentence
from kiosk.language.templates import FREE_WORD, Template
from kiosk.messages.request import AS, THAT

MOST_WORDS = 100  # in a sentence; only narration, and the text after a phrase, may run on
STRAY = 2  # a line of so few words is no narration
_SPAN = 4  # sentences, over which one request may be spread
_RETRACTION = Template(template("courtesy", "retraction"))
_CORRECTION = Template(template("courtesy", "correction"))
_FORBIDS = ("do", "no", "let")  # as "don't roll yet" opens
_FOLLOWING = template("questions", "following")

Part = Reading | str  # a request, or some narration


@dataclass(frozen=True)
class Parsed:
    """The commands in a line, and perhaps a guess to offer after them."""

    requests: tuple[Reading, ...] = ()
    guess: Reading | None = None
    unkept: bool = False  # it was narration, at a table, where none is kept


class Passage:
    """For one moment of one campaign."""

    def __init__(self, clauses: Clauses, view: CampaignView, last: str) -> None:
        self._clauses, self._view, self._last = clauses, view, last
        self._matcher, self._guesser = clauses.matcher, clauses.guesser
        self._table = self._matcher.table
        self._referents = self._matcher.referents = Referents(view)

    def read(self, text: str) -> Parsed:
        if corrected := self._corrected(Sentence(text)):
            return corrected
        if self._view.campaign.table and len(Sentence(text)) > MOST_WORDS:
            keeper = self._table[self._table.keeps_words]
            return Parsed(guess=Reading(keeper, {keeper.tail: text}))
        parts: list[Part] = []
        guess: Reading | None = None
        waiting, self._referents.told = split_sentences(text), []
        alone = len(waiting) == 1
        while waiting:
            found, size = self._span(waiting)
            if not found:
                found, doubt = self._sentence(Sentence(waiting[0]), alone)
                guess = guess or doubt
            parts, waiting = [*parts, *found], waiting[size:]
            self._referents.told = [each for each in parts if isinstance(each, str)]
        self._referents.told = []
        return self._parsed(parts, guess)

    def interruption(self, sentence: Sentence) -> Reading | None:
        """A question with odds, or a request that could never be a question's free words."""
        asking = sentence.text.endswith("?")
        for at in (0, *sorted(sentence.pauses)[:3]) if sentence else ():
            for found in self._matcher.sentences(part := sentence.part(at, len(sentence))):
                command = found.command
                steers = command.role in ("pick", "back", "cancel", "undo") or command.reserved
                wanted = steers or (asking and command.read_only and not command.role)
                whole = not at or asking or command.role == "pick"
                if (
                    wanted
                    and whole
                    and command.risk != "rolls"
                    and found.cost < FREE_WORD < len(part)
                ):
                    return found
        if (ruled := self._clauses.by_rule(sentence)) or not sentence:
            return ruled
        reading, step, _ = self._guesser.weigh(sentence) if asking else Verdict()
        helps = reading and reading.command.reserved and reading.command.read_only
        return reading if helps and step == "act" else None

    def _corrected(self, sentence: Sentence) -> Parsed | None:
        """As in "I press, no wait, I hold", "roll, oh never mind" and "no, I meant a Spark"."""
        if len(sentence) > MOST_WORDS:
            return None
        for at in sorted(sentence.pauses, reverse=True):
            ends = {each.end for each in _RETRACTION.matches(sentence, at, {})}
            for end in sorted(ends & {*sentence.pauses, len(sentence)})[-1:]:
                first = self._clauses.read(sentence.part(0, at))
                if first and not _writes(first[-1]):
                    rest = sentence.part(end, len(sentence))
                    cancel = self._table[self._table.with_role("cancel")[0]]
                    withdrawn = Parsed((Reading(cancel, {"withdrawn": "yes"}),))
                    return self.read(rest.text) if rest else withdrawn
        for found in _CORRECTION.matches(sentence, 0, {}):
            meant = self._clauses.read(sentence.part(found.end, len(sentence)))
            if meant and not self._clauses.read(sentence):
                changed = self._last and not self._table[self._last].read_only
                undo = Reading(self._table[self._table.with_role("undo")[0]], {})
                return Parsed((*[undo] * bool(changed), *meant))
        return None

    def _span(self, texts: list[str]) -> tuple[list[Part], int]:
        """What templates read in the first sentence, with any later ones that add to it."""
        first = Sentence(texts[0])
        if mood.is_quotation(first) or len(first) > MOST_WORDS:
            return [], 1
        own = self._clauses.read(first)
        if own and _writes(own[-1]) and THAT not in own[-1].answers.values() and texts[1:]:
            whole = Sentence(" ".join(texts))
            if len(whole) <= MOST_WORDS and (wholly := self._clauses.read(whole)):
                return [*wholly], len(texts)
        asked = read_question(first)
        # With odds, a question is for the Oracle, whatever is known.
        odds_to_come = asked and (asked.bonus or not speaks_of_odds(first))
        if texts[1:] and odds_to_come and (not own or speaks_of_odds(Sentence(texts[1]))):
            found, size = self._with_odds(texts)
            return found or [*own], size
        if texts[1:] and not own and len(first) < 9 and speaks_of_odds(first):
            both = read_question(Sentence(" ".join(texts[:2])))
            if both and texts[1].endswith("?"):
                return [self._question("")._replace(answers=both.answers)], 2
        best, size = self._widest(own, texts) if own or len(first) < 4 else (own, 1)
        text = " ".join(texts[:size])
        if len(best) == 1 and best[0].command.questions:
            return self._asked(best[0], text), size
        # How a blow is struck, or a thing is handed over, is a part of the story too.
        told = len(best) == 1 and (best[0].command.learned or "story" in best[0].answers)
        return [*[text] * bool(told and best[0].cost >= FREE_WORD), *best], size

    def _widest(
        self, own: tuple[Reading, ...], texts: list[str]
    ) -> tuple[tuple[Reading, ...], int]:
        best, size = own, 1
        for more in range(2, min(len(texts), _SPAN) + 1):
            if len(joined := Sentence(" ".join(texts[:more]))) > MOST_WORDS:
                break
            wider = self._clauses.read(joined)
            if len(wider) == 1 and len(best) < 2 and _adds_to(best, wider[0]):
                best, size = wider, more
        return best, size

    def _with_odds(self, texts: list[str]) -> tuple[list[Part], int]:
        """A question, and then a sentence that gives its odds, or may do."""
        after, both = Sentence(texts[1]), Sentence(" ".join(texts[:2]))
        if mood.mood(after) == "question" and read_question(after):
            return [], 1
        if ruled := self._clauses.by_rule(both):
            return self._asked(ruled, both.text), 2
        story = len(after) > 3 and self._guesser.weigh(after).story and not speaks_of_odds(after)
        if story or self._clauses.read(after) or not read_question(both):
            return [], 1
        reading, step, _ = self._guesser.weigh(both)
        asks = reading and step == "act" and reading.command.questions
        return (self._asked(reading, both.text), 2) if reading and asks else ([], 1)

    def _asked(self, reading: Reading, text: str) -> list[Part]:
        """With what was told before the question, in the same sentence."""
        question = reading.answers.get(reading.command.tail, "").rstrip("?")
        before = Sentence(text.partition(question)[0].strip(" ,;:—–-") if question else "")
        story = len(before) > 3 and not speaks_of_odds(before) and "oracle" not in before.words
        return [before.text, reading] if story and mood.mood(before) == "statement" else [reading]

    def _sentence(self, sentence: Sentence, alone: bool) -> tuple[list[Part], Reading | None]:
        """One that no template fits as a whole. Gives any guess too."""
        if not sentence or mood.is_quotation(sentence) or len(sentence) > MOST_WORDS:
            return [sentence.text], None
        if _is_idle(sentence.text):
            return [sentence.text], None
        if parts := self._follow_up(sentence) or self._after_narration(sentence):
            return parts, None
        reading, step, story = verdict = self._guesser.weigh(sentence)
        if courtesy.is_called_off(sentence) and not read_question(sentence):
            reading, story = (
                None,
                story
                and not (alone and sentence.words[0] in _FORBIDS and mood.is_about_play(sentence)),
            )
        # With no full stop and no "I", a word or two is more likely a slip than the story.
        if (
            alone
            and len(sentence) <= STRAY
            and not (sentence.text[-1] in ".!" or sentence.words[0] == "i")
        ):
            story, step = False, "ask" if step == "pass" else step
        elif self._view.campaign.table and step == "pass" and alone:
            step = "ask"
        if reading is None or step == "pass":
            return self._asked_anyway(sentence, verdict) or [sentence.text] * (
                story or not alone
            ), None
        if story and reading.command.risk == "rolls" and reading.command.finds:
            reading = reading._replace(answers=reading.answers | {"purpose": THAT})
        purposeful = THAT in reading.answers.values()
        told: list[Part] = [sentence.text] * (story and (purposeful or not _is_of_kiosk(reading)))
        if step == "ask":
            return told, reading
        return [*told, *self._asked(reading, sentence.text * reading.command.questions)], None

    def _asked_anyway(self, sentence: Sentence, verdict: Verdict) -> list[Part]:
        """Alone, "Osk is dead?" and "More than one?" are for the Oracle."""
        if self._view.campaign.table or not sentence.text.endswith("?") or "you" in sentence.words:
            return []
        if (
            sentence.words[-1] in ("i", "we")
            or verdict.story
            or mood.is_open_question(sentence)
            or len(sentence) < 2
        ):
            return []
        return [self._question(sentence.text)]

    def _follow_up(self, sentence: Sentence) -> list[Part]:
        """As "And the manifest?" does, it asks the last question of something else."""
        start = max(courtesy.after(_FOLLOWING, sentence))
        rest = sentence.part(start, len(sentence))
        last = self._table.by_name.get(self._last)
        if not (last and rest and "?" in sentence.text) or mood.opens_as_question(rest):
            return []
        if start and last.read_only and (named := self._matcher.spot(last, rest)) and len(rest) < 4:
            return [Reading(last, named, FREE_WORD)]
        if start and last.whole and not last.silent and len(rest) < 6:
            return [Reading(last, {last.tail: sentence.text}, FREE_WORD)]
        verbless = not set(rest.words) & word_list("mood", "orders")
        if (
            last.questions
            and verbless
            and (start or len(rest) < 4)
            and not mood.is_open_question(rest)
        ):
            return [self._question(sentence.text, same_odds=True)]
        return []

    def _question(self, text: str, same_odds: bool = False) -> Reading:
        command = next(each for each in self._table if each.questions)
        asked, _, after = text.partition("?")
        events = (row.entry.event for row in self._view.latest(1) if same_odds)
        odds = (
            [each.value for each in ODDS.read(Sentence(after + " ."), 0)] if after.strip() else []
        )
        odds += [each.likelihood for each in events if isinstance(each, OracleAnswered)]
        answers = {command.tail: f"{asked}?", "likelihood": [*odds, "even odds"][0]}
        return Reading(command, answers, FREE_WORD)

    def _after_narration(self, sentence: Sentence) -> list[Part]:
        """As in "I row off into the fog, close the scene"."""
        for at in sorted(sentence.pauses)[-3:]:
            told, rest = sentence.part(0, at), sentence.part(at, len(sentence))
            if len(told) > STRAY and mood.mood(told) in ("statement", "wish"):
                requests = self._clauses.read(rest)
                ordered = mood.mood(rest) != "statement" or mood.has_game_words(rest)
                if not (ordered and requests) or mood.is_conditional(told):
                    continue
                if not mood.is_about_play(told) and not mood.has_game_words(told):
                    return [told.text, *requests] if self._guesser.weigh(told).step != "act" else []
                # What is said of the game belongs to the request, and not to the story.
                first = requests[0]
                pool = {
                    k: v
                    for k, v in self._matcher.spot(first.command, told).items()
                    if k == "action"
                }
                given = {key: each for key, each in first.answers.items() if each != THAT}
                return [first._replace(answers=pool | given), *requests[1:]]
        return []

    def _run_on(self, parts: list[Part]) -> Iterator[Part]:
        """What is told straight after "Open a scene" or "Close it" answers its questions."""
        while parts:
            part, *parts = parts
            told = [*takewhile(lambda each: isinstance(each, str), parts)]
            if isinstance(part, Reading) and part.command.runs_on and told:
                text = " ".join(map(str, told))
                found = self._matcher.find(part.command, Sentence(f"it, {text}"[:TEXT_LIMIT]))
                used = text in found.values() and found.keys().isdisjoint(part.answers)
                part, parts = part._replace(answers=found | part.answers), parts[len(told) * used :]
            yield part

    def _parsed(self, parts: list[Part], guess: Reading | None) -> Parsed:
        """Narration that runs on is one entry. At a table none is kept, as it may be a secret."""
        narrate, table = self._table[self._table.narrates], self._view.campaign.table
        requests: list[Reading] = []
        told: list[str] = []
        for part in (*self._run_on(parts), None):
            if isinstance(part, str):
                told.append(part)
                continue
            # "That's not what I meant. Undo" is about the turn before.
            about_play = (
                part and part.command.role and any(mood.is_about_play(Sentence(t)) for t in told)
            )
            told = [] if about_play or all(map(_is_idle, told)) else told
            if told and part and part.command.personal and self._view.campaign.has_party:
                # "Wren calls up a fog. Roll her Grant."
                who = self._matcher.values("character", Sentence(told[0][:TEXT_LIMIT]))[:1]
                part = part._replace(answers=dict(zip([AS], who, strict=False)) | part.answers)
            if told and part and THAT in part.answers.values():
                part, told = _taking(part, told)
            elif told and table and guess and THAT in guess.answers.values():
                guess, told = _taking(guess, told)
            if told and not table:
                last = Sentence(told[-1][:TEXT_LIMIT])
                noticed = self._matcher.find(narrate, last) if last and mood.is_so(last) else {}
                requests.append(
                    Reading(narrate, noticed | {narrate.tail: " ".join(told)}, FREE_WORD)
                )
            requests, told = [*requests, *filter(None, [part])], []
        unkept = table and not (requests or all(_is_idle(str(each)) for each in parts))
        return Parsed(tuple(requests), guess, unkept)


def _is_idle(text: str) -> bool:
    """As "Ouch" and "No" are, which tell nothing by themselves."""
    sentence = Sentence(text)
    return not sentence or mood.is_aside(sentence) or courtesy.yes_or_no(sentence) is not None


def _taking(reading: Reading, told: list[str]) -> tuple[Reading, list[str]]:
    """With the words that "that" stands for, and what is left. A note takes them all."""
    size = len(told) if _writes(reading) and reading.command.secretly else 1
    words = " ".join(told[-size:])
    if size == 1 and len(words) > TEXT_LIMIT:
        return reading, told
    answers = {key: words if each == THAT else each for key, each in reading.answers.items()}
    return reading._replace(answers=answers), told[:-size]


def _is_of_kiosk(reading: Reading) -> bool:
    """Whether it works the kiosk, so that words which may ask for it are no part of the story."""
    return reading.command.reach not in ("play", "story") or bool(reading.command.role)


def _writes(reading: Reading) -> bool:
    """Whether it keeps free words, which may be any words at all."""
    command = reading.command
    return command.tail in reading.answers and command.risk == "changes"


def _adds_to(first: tuple[Reading, ...], wider: Reading) -> bool:
    """Whether another sentence answers more of one request, and is not merely swallowed by it."""
    if not first:
        return wider.cost < FREE_WORD or wider.exact
    if wider.command is not first[0].command or wider.command.questions:
        return False
    return bool(wider.answers.keys() - first[0].answers.keys())
