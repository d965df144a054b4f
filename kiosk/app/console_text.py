"""A card and its question as plain text, for the console."""

from kiosk.common.wording import count
from kiosk.game.characters import stage_name
from kiosk.messages.reply import Board, Card, Combatant, Die, Question, Reply, Row


def screen_text(reply: Reply) -> str:
    lines = _card(reply.card)
    standing = reply.status_bar
    if standing.owed or standing.unsaved:
        notes = (standing.character, *standing.owed, "NOT SAVED" if standing.unsaved else "")
        lines.append(f"[{' · '.join(filter(None, notes))}]")
    if reply.asks:
        lines += ["", *_question(reply.asks)]
    if reply.offers:
        lines.append("Try: " + " · ".join(offer.phrase for offer in reply.offers))
    return "\n".join(lines).strip("\n")


def _card(card: Card) -> list[str]:
    lines = [card.title, card.verdict, _dice(card.dice), card.detail, card.link]
    if card.seal:
        state = "broken" if card.seal.broken else "unbroken"
        lines.append(f"Seal {card.seal.number} of {card.seal.patron}, {state}")
    lines += map(_row, card.rows)
    for member in card.party:
        lines += map(_row, (Row(member.name), *member.rows))
    if card.board:
        blows = card.board.blows * (len(card.board.fighters) > 2)
        lines += (f"  {each.verdict}. {each.measure}. {each.why}" for each in blows)
        lines += _board(card.board)
    return [line for line in lines if line]


def _dice(dice: tuple[Die, ...]) -> str:
    shapes = {"kept": "[{}]", "plain": "({})", "arbiter": "Arbiter <{}>"}
    return " ".join(shapes.get(die.role, "Reckoning <{}>").format(die.face) for die in dice)


def _row(row: Row) -> str:
    if not row.text:
        return f"— {row.label}"
    return f"  {row.label}: {row.text}" + (" (struck)" if row.struck else "")


def _board(board: Board) -> list[str]:
    lines = []
    for side in (0, 1):
        lines += ["  against"] * side
        lines += [line for each in board.fighters if each.side == side for line in _fighter(each)]
    return lines


def _fighter(fighter: Combatant) -> list[str]:
    track = "●" * fighter.wounds + "○" * (4 - fighter.wounds)
    facts = [f"{track} {stage_name(fighter.wounds)}", fighter.note]
    facts += (each.words for each in fighter.tracks)
    if not fighter.out:
        reasons = f" ({', '.join(fighter.reasons)})" if fighter.reasons else ""
        facts += [
            fighter.stance,
            f"{fighter.pool_name}, {count(fighter.pool, 'die', 'dice')}{reasons}",
            "faces " + (", ".join(map(str, fighter.faces)) or "nobody"),
        ]
    lines = [f"  {fighter.number}. {fighter.name}: {' · '.join(filter(None, facts))}"]
    details = [f"Rolled {_dice(fighter.dice)}"] if fighter.dice else []
    details += [f"Stakes: {fighter.stakes}"] if fighter.stakes else []
    details += [f"Binding: {binding}" for binding in fighter.bindings]
    details += [f"Binding: under Seal {seal}" for seal in fighter.seals]
    return lines + [f"     {detail}" for detail in details]


def _question(question: Question) -> list[str]:
    lines = [question.prompt, question.hint, question.current and f"Now: {question.current}"]
    if [choice.label for choice in question.choices] == ["Yes", "No"]:
        lines[0] += " (yes or no)"
    elif question.kind != "die":
        for n, choice in question.numbered:
            mark = "" if choice.shows_number else f"{n}. "
            lines.append(f"  {mark}{choice.label}" + (f" — {choice.note}" if choice.note else ""))
    return [line for line in lines if line]
