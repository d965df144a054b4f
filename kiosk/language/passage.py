"""Reading a line sentence by sentence. Each is a request, a question or narration."""

from kiosk.common.english import template
from kiosk.common.wording import split_sentences
from kiosk.dialog.campaign_view import CampaignView
from kiosk.language import courtesy, mood
from kiosk.language.clauses import Clauses
from kiosk.language.fragments import Fragments
from kiosk.language.guesser import Verdict
from kiosk.language.matcher import Reading
from kiosk.language.odds import only_sounds_like_odds, read_question, speaks_of_odds
from kiosk.language.parts import Parsed, Part, gather, is_idle, writes
from kiosk.language.pronouns import Referents
from kiosk.language.sentence import Sentence, plain_words
from kiosk.language.templates import FREE_WORD, Template
from kiosk.messages.request import AS, THAT, UNCLEAR

MOST_WORDS = 100  # in a sentence; only narration, and the text after a phrase, may run on
STRAY = 2  # a line of so few words is no narration
_SPAN = 4  # sentences, over which one request may be spread
_RETRACTION = Template(template("courtesy", "retraction"))
_CORRECTION = Template(template("courtesy", "correction"))
_FORBIDS = ("do", "no", "let")  # as "don't roll yet" opens


class Passage:
    """For one moment of one campaign."""

    def __init__(self, clauses: Clauses, view: CampaignView, last: str) -> None:
        self._clauses, self._view, self._last = clauses, view, last
        self._matcher, self._guesser = clauses.matcher, clauses.guesser
        self._table = self._matcher.table
        self._referents = self._matcher.referents = Referents(view)
        self._fragments = Fragments(self._matcher, view, last)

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
                if with_odds := self._with_later_odds(found, waiting):
                    found, size = with_odds, 2
            parts, waiting = [*parts, *found], waiting[size:]
            self._referents.told = [each for each in parts if isinstance(each, str)]
        self._referents.told = []
        return gather(parts, guess, self._matcher, self._view.campaign)

    def interruption(self, sentence: Sentence, verbatim: bool) -> Reading | None:
        """A question with odds, or a request that could never be a question's free words."""
        asking = sentence.text.endswith("?")
        for later in map(Sentence, split_sentences(sentence.text)[1:3]):
            for found in self._clauses.read(later)[:1]:  # "That wasn't it. Cancel this."
                if found.command.role in ("back", "cancel", "undo"):
                    return found
        for at in (0, *sorted(sentence.pauses)[:3]) if sentence else ():
            for found in self._matcher.sentences(part := sentence.part(at, len(sentence))):
                command = found.command
                steers = (
                    command.role in ("pick", "skip", "back", "cancel", "undo") or command.reserved
                )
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
        if not verbatim and (order := self._order_about_play(sentence)):
            return order
        reading, step, _ = self._guesser.weigh(sentence) if asking else Verdict()
        helps = reading and reading.command.reserved and reading.command.read_only
        return reading if helps and step == "act" else None

    def _order_about_play(self, sentence: Sentence) -> Reading | None:
        """ "Close the scene" is no witness's name, though "Close the gate" may be a Tithe."""
        first = Sentence(split_sentences(sentence.text)[0])
        for found in self._clauses.read(first)[:1]:
            free = plain_words(" ".join(found.answers.values()))
            own = Sentence(" ".join(word for word in first.words if word not in free))
            ordered = mood.mood(first) == "order" and found.command.risk != "rolls"
            if mood.is_about_play(own) and (ordered or AS in found.answers):
                return found
        return None

    def _corrected(self, sentence: Sentence) -> Parsed | None:
        """As in "I press, no wait, I hold", "roll, oh never mind" and "no, I meant a Spark"."""
        if len(sentence) > MOST_WORDS:
            return None
        for at in sorted(sentence.pauses, reverse=True):
            ends = {each.end for each in _RETRACTION.matches(sentence, at, {})}
            for end in sorted(ends & {*sentence.pauses, len(sentence)})[-1:]:
                first = self._clauses.read(sentence.part(0, at))
                if first and not writes(first[-1]):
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
        if own and writes(own[-1]) and THAT not in own[-1].answers.values() and texts[1:]:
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
                return [self._fragments.question("")._replace(answers=both.answers)], 2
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
        if self._stands_alone(after):
            return [], 1
        if ruled := self._clauses.by_rule(both):
            return self._asked(ruled, both.text), 2
        story = len(after) > 3 and self._guesser.weigh(after).story and not speaks_of_odds(after)
        if story or self._clauses.read(after) or not read_question(both):
            return [], 1
        reading, step, _ = self._guesser.weigh(both)
        asks = reading and step == "act" and reading.command.questions
        return (self._asked(reading, both.text), 2) if reading and asks else ([], 1)

    def _with_later_odds(self, found: list[Part], texts: list[str]) -> list[Part]:
        """As in "Any guards? Unlikely.", whose question is too short for the rules to find."""
        asked = found[-1] if found and texts[1:] else ""
        if isinstance(asked, str) or not asked.command.questions:
            return []
        after, both = Sentence(texts[1]), read_question(Sentence(f"Is it so? {texts[1]}"))
        if not (both and speaks_of_odds(after)) or self._stands_alone(after):
            return []
        odds = both.answers["likelihood"]
        if odds == UNCLEAR and len(after) > 4 and self._guesser.weigh(after).story:
            return []  # "I take a chance and run."
        return [*found[:-1], asked._replace(answers=asked.answers | {"likelihood": odds})]

    def _stands_alone(self, after: Sentence) -> bool:
        """Whether what follows a question is another one, or story that only sounds like odds."""
        if mood.mood(after) == "question" and read_question(after):
            return True
        return len(after) > 3 and only_sounds_like_odds(after) and self._guesser.weigh(after).story

    def _asked(self, reading: Reading, text: str) -> list[Part]:
        """With what was told before the question, in the same sentence."""
        question = reading.answers.get(reading.command.tail, "").rstrip("?")
        before = Sentence(text.partition(question)[0].strip(" ,;:—–-") if question else "")
        if before.words[-1:] == ("but",) and not speaks_of_odds(before):
            # "It would take a miracle, but does it come?" gives odds that are not listed.
            return [reading._replace(answers=reading.answers | {"likelihood": UNCLEAR})]
        story = len(before) > 3 and not speaks_of_odds(before) and "oracle" not in before.words
        return [before.text, reading] if story and mood.mood(before) == "statement" else [reading]

    def _sentence(self, sentence: Sentence, alone: bool) -> tuple[list[Part], Reading | None]:
        """One that no template fits as a whole. Gives any guess too."""
        if is_idle(sentence.text) or mood.is_quotation(sentence) or len(sentence) > MOST_WORDS:
            return [sentence.text], None
        if following := self._fragments.follow_up(sentence):
            return [following], None
        if parts := self._after_narration(sentence):
            return parts, None
        reading, step, story = self._weighed(sentence, alone)
        if reading is None or step == "pass":
            asked = None if story else self._fragments.wondering(sentence)
            return [asked] if asked else [sentence.text] * (story or not alone), None
        if story and reading.command.risk == "rolls" and reading.command.finds:
            reading = reading._replace(answers=reading.answers | {"purpose": THAT})
        # Words that may be meant to work the kiosk are no part of the story.
        story &= len(sentence) > 4 or not mood.has_game_words(sentence)  # "Just mundane skill."
        story &= reading.command.reach in ("play", "story") and not reading.command.role
        told: list[Part] = [sentence.text] * story
        if step == "ask":
            return told, reading
        return [*told, *self._asked(reading, sentence.text * reading.command.questions)], None

    def _weighed(self, sentence: Sentence, alone: bool) -> Verdict:
        reading, step, story = self._guesser.weigh(sentence)
        if courtesy.is_called_off(sentence) and not read_question(sentence):
            forbids = alone and sentence.words[0] in _FORBIDS and mood.is_about_play(sentence)
            return Verdict(story=story and not forbids)
        # With no full stop and no "I", a word or two is more likely a slip than the story.
        size = len(sentence) if max(map(len, sentence.words)) > 1 else 0
        stray = size <= STRAY and sentence.text[-1] not in ".!" and sentence.words[0] != "i"
        if alone and step == "pass" and (stray or self._view.campaign.table):
            step = "ask"
        return Verdict(reading, step, story and not (alone and stray))

    def _after_narration(self, sentence: Sentence) -> list[Part]:
        """As in "I row off into the fog, close the scene"."""
        for at in sorted(sentence.pauses)[-3:]:
            told, rest = sentence.part(0, at), sentence.part(at, len(sentence))
            if len(told) <= STRAY or mood.mood(told) in ("order", "question"):
                continue
            requests = self._clauses.read(rest)
            ordered = mood.mood(rest) != "statement" or mood.has_game_words(rest)
            if not (ordered and requests) or mood.is_conditional(told):
                continue
            if not mood.is_about_play(told) and not mood.has_game_words(told):
                return [told.text, *requests] if self._guesser.weigh(told).step != "act" else []
            # What is said of the game belongs to the request, and not to the story.
            first, *later = requests
            spotted = self._matcher.spot(first.command, told)
            spotted |= {"difficulty": self._matcher.find(first.command, told).get("difficulty", "")}
            given = {key: spotted[key] for key in ("action", "difficulty", AS) if spotted.get(key)}
            return [first._replace(answers=given | first.answers), *later]
        return []


def _adds_to(first: tuple[Reading, ...], wider: Reading) -> bool:
    """Whether another sentence answers more of one request, and is not merely swallowed by it."""
    if not first:
        return wider.cost < FREE_WORD or wider.exact
    if wider.command is not first[0].command or wider.command.questions:
        return False
    return bool(wider.answers.keys() - first[0].answers.keys())
