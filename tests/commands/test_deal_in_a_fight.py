import pytest

from tests.support.player import DEAL

ROUTED = [1, 6, 6, 6, 6]  # Wren's one die, then each thug's two


@pytest.fixture
def routed(wren):
    """Two thugs have each won decisively, and the first has yet to choose."""
    wren.say("Two thugs jump me", "get away", "rob me", dice=[3, 3])
    assert wren.say("I hold", dice=ROUTED).asks.key == "decisive"
    return wren


def strike(player):
    reply = player.deal(hidden=1)
    assert reply.result["seal"] == 1
    return reply


def test_the_need_is_asked_once_it_is_sealed(routed):
    choices = [each.value for each in strike(routed).asks.choices]
    assert choices == ["turn the blow aside", "win the stakes", "get away", "something else"]
    assert routed.say("skip").asks.key == "decisive"


def test_a_blow_that_waits_for_a_choice_is_turned_aside(routed):
    strike(routed)
    assert routed.say("turn the blow aside", dice=[3, 3]).asks is None
    assert (routed.hero.track.wounds, routed.campaign.fight.exchanges) == (0, 1)
    assert not routed.campaign.matters


@pytest.mark.parametrize(("need", "takers"), [("win the stakes", ["Wren"]), ("get away", [])])
def test_winning_or_leaving_ends_it_unhurt(routed, need, takers):
    strike(routed)
    result = routed.say(need).result
    assert (result["over"], result["stakes"], routed.hero.track.wounds) == (True, takers, 0)


@pytest.mark.parametrize("choices", [("wound", "wound"), ("stakes", "wound"), ("stakes", "stakes")])
def test_the_blow_that_ended_the_fight_is_turned_aside(routed, choices):
    routed.say(*choices)
    assert routed.campaign.fight is None
    strike(routed)
    assert routed.say("turn the blow aside").asks is None
    assert (routed.hero.track.wounds, routed.campaign.matters) == (0, [])
    assert routed.campaign.fight.facing(1) == [2, 3]


def test_earlier_wounds_and_the_reckoning_stand(wren):
    wren.say("I am bloodied", "quick fight")
    wren.say("press grey against press mundane", dice=[1, 2, 6, 4, 4, 3])
    assert wren.hero.track.wounds == 3
    strike(wren)
    wren.say("turn the blow aside")
    assert wren.hero.track.wounds == 1
    assert [each.kind for each in wren.hero.contracts[0].debts] == ["tithe"]


def test_a_blow_is_turned_aside_only_once(wren):
    wren.say("I am bloodied", "quick fight", "press mundane against press mundane", dice=[3] * 4)
    for _ in range(2):
        wren.say(*DEAL, "turn the blow aside", dice=[1] * 5)
    assert wren.hero.track.wounds == 1


def test_nothing_is_asked_once_play_has_moved_on(routed):
    routed.say("stakes", "stakes", "skip", "oracle likely", dice=[4])
    assert strike(routed).asks is None


def test_at_a_table_the_others_still_take_their_blows(player):
    player.say("table mode", "play as wren", "play as tobias", "two thugs jump us", "skip", "skip")
    player.say("exchange", dice=[1, 1, 1, 1, 6, 6, 6, 6])
    player.say("desperate deal", "The Lodger", "A room", "Never sleep", "skip", "yes", "get away")
    player.say("wound")
    [rescued, other] = sorted(player.campaign.cast, key=lambda c: c.id != player.campaign.active)
    assert (rescued.track.wounds, other.track.wounds) == (0, 3)
    assert [f.name for f in player.campaign.fight.fighters if f.gone] == [rescued.name]


def test_a_named_deal_is_no_answer_to_the_aftermath(routed):
    assert routed.say("stakes", "stakes").asks.key == "witnesses"
    assert routed.say("Wren makes a desperate deal", dice=[1] * 4).asks.key == "entity"
