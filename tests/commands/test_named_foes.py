import json

import pytest

from kiosk.export.json_export import as_json
from kiosk.export.linked_pages import as_pages
from kiosk.export.markdown import as_markdown


@pytest.mark.parametrize(
    ("name", "said", "names"),
    [
        ("Knight of the Rose", "two Knights of the Rose", ["", " 2"]),
        ("Cyclops", "two Cyclops", ["", " 2"]),
        ("Cyclops", "a pair of Cyclopes", ["", " 2"]),
        ("Warden of Salt and Iron", "Warden of Salt and Iron", [""]),
        ("Warden of Salt and Iron", "a dog and the warden of salt and iron", [""]),
        ("Three Fingers", "Three Fingers and two dogs", [""]),
        ("Osk, the Younger", "Osk, the Younger, and a dog", [""]),
    ],
)
def test_a_saved_foe_is_known_however_it_is_counted(wren, name, said, names):
    wren.dice.strict = False
    wren.say("save foe", f'"{name}"', "empowered", "Never retreats")
    wren.say(f"melee against {said}", "skip", "skip")
    foes = [f for f in wren.campaign.fight.fighters if f.side and not f.name.startswith("Dog")]
    assert [(f.name, f.action, f.binding) for f in foes] == [
        (name + each, "grant", "Never retreats") for each in names
    ]


def test_strangers_take_the_singular_of_their_first_noun(wren):
    wren.say("two hounds of the Baron jump me", "skip", "skip", dice=[3, 3])
    assert wren.campaign.fight.fighters[1].name == "Hound of the Baron"


def exports(player, gm):
    store = player.play.store
    info = store.campaigns.current
    pages = json.dumps(as_pages(store, info, gm))
    return [as_json(store, info, gm), as_markdown(store, info, gm), pages]


def test_at_a_table_a_foe_is_gm_only_until_it_fights(wren):
    wren.say("table mode", "save foe", "Gorgon", "empowered", "Fears mirrors", "read foes")
    wren.say("delete foe", "cancel", "melee", "read choices", "cancel", "solo mode", "read foes")
    wren.say("table mode", "print gm sheet", "yes")
    assert not any(word in repr(wren.replies) for word in ("Gorgon", "mirrors"))
    assert not any("Gorgon" in each or "mirrors" in each for each in exports(wren, gm=False))
    assert all("Fears mirrors" in each for each in exports(wren, gm=True))
    [row] = wren.reply.slips[0].hidden
    assert wren.play.store.vault.words(row) == "Gorgon. Three dice. Fears mirrors."
    wren.say("melee against a Gorgon", "skip", "skip")
    assert "Fears mirrors" in wren.say("read foes").say
    assert wren.exported["foes"][0]["name"] == "Gorgon"
