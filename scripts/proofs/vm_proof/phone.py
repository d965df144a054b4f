"""Runs inside the machine, as a phone: it opens a pairing link, joins, and writes a line.

python3 phone.py LINK LINE
"""

import re
import sys
from html import unescape
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, build_opener

link, line = sys.argv[1:]
browser = build_opener(HTTPCookieProcessor())


def send(page, having: str, **more: str):
    forms = re.findall(r"<form.*?</form>", page.read().decode(), re.DOTALL)
    form = next(each for each in forms if having in each)
    fields = dict(re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', form))
    action = re.search(r'action="(.*?)"', form)
    body = urlencode({name: unescape(value) for name, value in fields.items()} | more).encode()
    return browser.open(urljoin(page.url, action[1] if action else ""), body, timeout=300)


home = send(browser.open(link, timeout=300), "Join")
print(send(home, 'name="line"', line=line).status)
