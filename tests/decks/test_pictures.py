import pytest

from tests.catalogue import household
from tests.catalogue.service import PICTURE, hanging
from tests.serving import wait_for

service, catalogue = household.service, household.catalogue


def settled(visitor, path):
    wait_for(lambda: visitor.get(path).status_code != 202)
    return visitor.get(path)


def test_a_picture_is_fetched_once(parent, service):
    picture = settled(parent, "/pictures/exu-%21")
    assert (picture.content, picture.headers["content-type"]) == (PICTURE, "image/png")
    assert len(service.requests) == 1


@pytest.mark.parametrize("card_id", ["smp-SM226", "nobody", "..%2F..%2Fv2%2Fgraphql"])
def test_only_pictures_of_the_catalogue_are_fetched(parent, service, card_id):
    assert settled(parent, f"/pictures/{card_id}").status_code == 204
    assert service.requests == []


def test_a_guest_gets_pictures_through_a_game_only(parent, stranger):
    stranger.join(game := parent.start(), parent)
    assert settled(stranger, f"{game}/pictures/base1-4").content == PICTURE
    assert stranger.get("/pictures/base1-4").status_code == 403
    assert stranger.get("/g/nothing/pictures/base1-4").status_code == 403


def test_a_deck_is_saved_and_a_move_made_while_the_picture_host_hangs(parent, service):
    service.fault = hanging
    game = household.start_with(parent, household.paste(parent, household.SPARKS), "")
    wait_for(lambda: service.requests)
    parent.play(game, {"do": "pick", "player": 0, "index": 2})
    assert parent.get(f"{game}/pictures/base1-4").status_code == 202
    service.released.set()
    assert settled(parent, f"{game}/pictures/base1-4").content == PICTURE
