"""Exports and backups. They are made here, from a copy, so that the main loop never waits."""

import io
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from flask import Response, send_file

from kiosk.common.config.folders import Folders
from kiosk.export.json_export import as_json
from kiosk.export.linked_pages import file_name
from kiosk.export.markdown import as_markdown
from kiosk.store.backup import write_backup
from kiosk.store.database import Store


def download(kind: str, data: Path) -> Response:
    folders = Folders(data)
    with closing(Store.read(folders.database)) as store:
        info = store.campaigns.current
        if kind == "backup":
            with tempfile.TemporaryDirectory() as scratch:
                write_backup(store, folders, path := Path(scratch, f"Backup {date.today()}.zip"))
                return send_file(path, as_attachment=True, conditional=False)
        text = (as_json if kind == "json" else as_markdown)(store, info, kind == "gm")
    name = file_name(info.name) + {"json": ".json", "gm": " (GM).md"}.get(kind, ".md")
    return send_file(io.BytesIO(text.encode()), as_attachment=True, download_name=name)
