"""The real console with its page on, and phones that speak plain HTTP to it."""

import html
import http.client
import json
import re
import subprocess
import sys
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit


class Console(subprocess.Popen):
    def __init__(self, data, *options, web="127.0.0.1:0", stderr=None):
        command = [sys.executable, "-m", "kiosk", "console", "--json", "--data", data, *options]
        super().__init__(
            [*command, *(["--web", web] if web else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )

    def say(self, *lines):
        for line in lines:
            print(line, file=self.stdin, flush=True)
            reply = json.loads(self.stdout.readline())
        return reply

    def pair(self, who):
        return Phone(self.say(f"pair {who}")["result"]["url"]).paired()


class Page(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return html.unescape(self.body.decode(errors="replace"))

    def form(self, action):
        """The fields of the page's first form for this action, as they were drawn."""
        found = re.search(rf'(?s)action="/do/{action}".*?</form>', self.body.decode())
        assert found, f"no {action} form in {self.text}"
        inputs = re.findall(r'<input[^>]*? name="([^"]*)" value="([^"]*)"', found[0])
        areas = re.findall(r'(?s)<textarea name="([^"]*)"[^>]*>(.*?)</textarea>', found[0])
        return {html.unescape(name): html.unescape(value) for name, value in inputs + areas}


class Phone:
    def __init__(self, link, patience=60):
        self.address, self.code = urlsplit(link).netloc, urlsplit(link).path
        self.cookie, self.patience = "", patience

    def paired(self):
        answer = self.request("POST", self.code)
        assert answer.status == 303, answer.text
        self.set_cookie = answer.headers["Set-Cookie"]
        self.cookie = self.set_cookie.partition(";")[0]
        return self

    def request(self, method, path, body=None, **headers):
        link = http.client.HTTPConnection(self.address, timeout=self.patience)
        try:
            link.request(method, path, body, {"Cookie": self.cookie} | headers)
            answer = link.getresponse()
            return Page(answer.status, answer.headers, answer.read())
        finally:
            link.close()

    def get(self, path="/"):
        return self.request("GET", path)

    def post(self, action, fields, **headers):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", f"/do/{action}", urlencode(fields), **kind | headers)

    def send(self, action, fields, page="/", form=None):
        """Fill in a form on a fresh page. Gives the page that follows."""
        answer = self.post(action, self.get(page).form(form or action) | fields)
        return self.get(answer.headers["Location"]) if answer.status == 303 else answer

    def do(self, action, **fields):
        """Post to any action, whether or not a page offers it."""
        return self.send(action, {k.replace("_", " "): v for k, v in fields.items()}, form="say")

    def say(self, line):
        return self.send("say", {"line": line})

    def upload(self, action, name, data, **fields):
        parts = [
            f'Content-Disposition: form-data; name="{key}"\r\n\r\n{value}'.encode()
            for key, value in (self.get().form("say") | fields).items()
        ]
        head = f'Content-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = b"".join(b"--cut\r\n" + each + b"\r\n" for each in (*parts, head.encode() + data))
        kind = {"Content-Type": "multipart/form-data; boundary=cut"}
        return self.request("POST", f"/do/{action}", body + b"--cut--\r\n", **kind)
