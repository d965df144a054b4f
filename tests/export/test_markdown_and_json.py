import re
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from kiosk.common.text import clean
from kiosk.export.markup import escape

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TRICKY = "# <b>*x*</b> [[a]] ![i](u) `c` ==h== %%c%% $m$ #tag a|b ~~s~~ &amp; \\"


def texts(markdown):
    inlines = [token for token in MARKDOWN.parse(markdown) if token.type == "inline"]
    return [child.content for token in inlines for child in token.children if child.type == "text"]


@given(st.text("ab1 .)-+=%&;#*_[]<>`|~$^\\!:", min_size=1).map(clean).filter(bool))
def test_any_words_come_through_as_one_paragraph_of_text(words):
    tokens = MARKDOWN.parse(escape(words))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert [(child.type, child.content) for child in tokens[1].children] == [("text", words)]


def test_no_field_becomes_markup(player):
    player.say(
        "rename campaign", TRICKY[:40], "new character", TRICKY[:40], *[TRICKY] * 5, TRICKY[:40]
    )
    player.say("new scene", *[TRICKY] * 3, "note", TRICKY, "new thread", TRICKY)
    player.say("new person", TRICKY[:40], "helpful", *[TRICKY] * 3, "close scene", TRICKY, TRICKY)
    body = player.markdown.split("---\n", 2)[2]
    assert not re.search(r"<b>|<img|<a |<code>|<s>|<table", MARKDOWN.render(body))
    assert not re.search(r"\[\[|==|%%|(?<!\\)\$|(?<!\\)#tag", body)
    assert sum(TRICKY in text for text in texts(body)) >= 16


def test_the_story_gives_every_roll_but_the_hidden_one(wren):
    wren.say(
        "new scene",
        "The quay",
        "skip",
        "skip",
        "oracle likely",
        "roll grey",
        "My oars",
        dice=[4, 2, 3, 6, 4],
    )
    wren.say("spark", "undo", "yes", dice=[3, 5])
    wren.deal(hidden=6)
    story = wren.markdown
    assert story.startswith('---\ntitle: "First campaign"\n')
    for line in (
        "### Scene 1: The quay\n",
        "- Likely: yes. *(dice 4)*",
        "Grey: Partial. The Arbiter Die shows 6. *(dice 2, 3, 6)*",
        "Tithe. *(dice 4)*",
        "- ~~Spark: Threshold.~~ (struck) *(dice 3, 5)*",
        "Debt and Threshold. *(dice 1, 1, 3, 5)*",
        "lies under Seal 1. · ",
        "- **Tithe owed:** My oars",
    ):
        assert line in story


def keys(value):
    if isinstance(value, list):
        return {key for each in value for key in keys(each)}
    if isinstance(value, dict):
        return set(value) | keys([each for key, each in value.items() if key != "result"])
    return set()


def test_every_key_of_the_json_is_documented(wren):
    wren.say(
        "new scene", "a", "b", "c", "new thread: t", "new person", "p", "helpful", "w", "c", "l"
    )
    wren.deal(hidden=1)
    wren.say(
        "roll grey", "skip", "set wounds", "broken", "Arm", "long care", "Limp", dice=[1, 1, 6, 3]
    )
    documented = (Path(__file__).parents[2] / "docs" / "exports.md").read_text()
    assert [key for key in keys(wren.exported) if f"`{key}`" not in documented] == []
