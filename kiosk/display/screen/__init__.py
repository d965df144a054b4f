"""Internal: drawing with pygame."""

import importlib
import sys

# pygame imports these if it can. Nothing here uses them, and they would delay the first frame.
_UNUSED = {"pygame.surfarray", "pygame.sndarray", "pygame.font", "pkg_resources"}
_UNUSED |= {"pygame.mixer", "pygame.mixer_music"}  # the speaker imports these for itself
_UNUSED -= sys.modules.keys()
sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]  # None makes an import fail
importlib.import_module("pygame")
for _name in _UNUSED:
    del sys.modules[_name]
