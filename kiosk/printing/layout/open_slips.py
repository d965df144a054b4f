"""The layout of every slip that holds no secret, the same in picture and in text."""

from kiosk.common.config.printer_settings import PrinterSettings
from kiosk.messages.reply import Board, Card, Row, Slip
from kiosk.printing.layout.picture_sheet import PictureSheet
from kiosk.printing.layout.text_sheet import TextSheet


def lay_out(slip: Slip, sheet: PictureSheet | TextSheet, settings: PrinterSettings) -> None:
    if slip.kind == "test":
        _test_page(sheet, settings)
    else:
        _face(slip.card, sheet)
        for member in slip.card.party:
            sheet.heading(member.name)
            for row in member.rows:
                sheet.row(row)
        if slip.card.board:
            _board(slip.card.board, sheet)
        elif slip.card.rows and slip.card.rows[0].text and slip.kind != "reference":
            sheet.space(1.4)
        for row in slip.card.rows:
            if not row.text:
                sheet.heading(row.label)
            elif slip.kind == "reference":
                sheet.heading(row.label)
                sheet.phrases(row.text.split(" · "))
            else:
                sheet.row(row)
        if slip.card.rows or slip.card.board:
            sheet.space(0.6)
    if slip.kind != "spark":
        sheet.space(0.8)
    sheet.divider()


def _face(card: Card, sheet: PictureSheet | TextSheet) -> None:
    sheet.title(card.title or "Bound")
    if card.seal:
        sheet.seal(card.seal)
    if card.boxes and card.boxes.round:
        sheet.clock(card.boxes)
    if card.emblems:
        sheet.emblems(card.emblems, card.dice)
    else:
        sheet.dice(card.dice)
    if card.verdict:
        sheet.verdict(card.verdict)
    if card.link:
        sheet.link(card.link, card.caption or card.link)
    if card.detail:
        sheet.detail(card.detail)


def _board(board: Board, sheet: PictureSheet | TextSheet) -> None:
    sheet.space(1)
    for side in (0, 1):
        if side:
            sheet.divider("against")
        for fighter in board.fighters:
            if fighter.side == side:
                remarks = (
                    *(each.words for each in fighter.tracks),
                    fighter.note,
                    fighter.stakes and f"Stakes: {fighter.stakes}",
                )
                sheet.fighter(fighter, "\n".join(filter(None, remarks)))
    sheet.space(1)


def _test_page(sheet: PictureSheet | TextSheet, settings: PrinterSettings) -> None:
    sheet.title("Test page")
    sheet.ruler()
    sheet.space(1.5)
    sheet.row(Row("Paper", f"{settings.paper} mm, {settings.dpi} dpi"))
    sheet.row(Row("Mode", f"text, {settings.code_page}" if settings.mode == "text" else "picture"))
    sheet.row(Row("Tear gap", f"{settings.tear_gap:g} mm"))
    sheet.row(Row("Letters", "“Zoë’s façade”"))
    sheet.space(1.5)
    sheet.detail("The blank paper above the title is your printer’s true tear gap.")
