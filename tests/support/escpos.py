"""An ESC/POS decoder that shares no code with the kiosk or with python-escpos."""

from dataclasses import dataclass, field

from PIL import Image

_CODE_PAGES = {0: "cp437", 16: "cp1252", 19: "cp858"}
# The number of bytes that follow each command that it knows.
_ARGUMENTS = {
    b"\x1b@": 0,
    b"\x1c.": 0,
    b"\x1bt": 1,
    b"\x1b3": 1,
    b"\x1b!": 1,
    b"\x1b{": 1,
    b"\x1bJ": 1,
    b"\x10\x04": 1,
    b"\x1dV": 2,
    b"\x1dv": 6,
}


@dataclass
class Printout:
    """What a stream of bytes would put on paper."""

    strips: list[Image.Image] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    inverted: list[str] = field(default_factory=list)  # as read with the slip turned round
    cuts: int = 0
    fed: int = 0  # dots
    size: int = 0  # bytes, apart from status questions
    ended: bool = False  # the last thing was a feed or a cut

    @property
    def picture(self):
        if not self.strips:
            return None
        whole = Image.new("1", (self.strips[0].width, sum(each.height for each in self.strips)))
        top = 0
        for strip in self.strips:
            whole.paste(strip, (0, top))
            top += strip.height
        return whole


class Decoder:
    """Takes bytes as they come. Any command that it does not know is an error."""

    def __init__(self):
        self.printout = Printout()
        self.pending = b""
        self._line = ""
        self._code_page = "cp437"
        self._inverted = False

    def feed(self, data):
        """Returns the status questions that were asked."""
        self.pending += data
        questions = []
        while used := self._next(questions):
            if not self.pending.startswith(b"\x10"):
                self.printout.size += used
            self.pending = self.pending[used:]
        return questions

    def _next(self, questions):
        data = self.pending
        if not data:
            return 0
        if data[0] == 0:
            return len(data) - len(data.lstrip(b"\0"))
        if data[0] == 10:
            self.printout.lines.append(self._line)
            if self._inverted:
                self.printout.inverted.insert(0, self._line.strip())
            self._line, self.printout.ended = "", False
            return 1
        if data[0] >= 32 and data[0] != 127:
            self._line += data[:1].decode(self._code_page)
            return 1
        if len(data) < 2:
            return 0
        if data[:2] not in _ARGUMENTS:
            raise ValueError(f"unknown command {data[:2]!r}")
        end = 2 + _ARGUMENTS[data[:2]]
        if len(data) < end:
            return 0
        if data[:2] == b"\x1dv":
            return self._raster(data)
        self._obey(data[:2], data[2:end], questions)
        return end

    def _obey(self, command, arguments, questions):
        if command == b"\x10\x04":
            questions.append(arguments[0])
        elif command == b"\x1bt":
            self._code_page = _CODE_PAGES[arguments[0]]
        elif command == b"\x1b{":
            self._inverted = bool(arguments[0] & 1)
        elif command == b"\x1bJ":
            self.printout.fed += arguments[0]
            self.printout.ended = True
        elif command == b"\x1dV":
            assert arguments[0] in (65, 66)
            self.printout.cuts += 1
            self.printout.ended = True

    def _raster(self, data):
        assert data[2:4] == b"0\0", "only normal density is known"
        across, rows = int.from_bytes(data[4:6], "little"), int.from_bytes(data[6:8], "little")
        end = 8 + across * rows
        if len(data) < end:
            return 0
        white = data[8:end].translate(bytes(range(255, -1, -1)))
        self.printout.strips.append(Image.frombytes("1", (across * 8, rows), white))
        self.printout.ended = False
        return end


def decode(data):
    decoder = Decoder()
    decoder.feed(data)
    if decoder.pending:
        raise ValueError(f"the bytes end inside a command: {decoder.pending[:8]!r}")
    return decoder.printout
