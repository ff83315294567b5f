"""The ladder's characters at a table."""

from support.tables import new_table

from sushigo.bots.characters import CHARACTERS


def seats(player):
    return [(seat["name"], seat["bot"]) for seat in player.about()["seats"][1:]]


def test_a_character_sits_under_its_own_name(client):
    host = new_table(client, 4, ["level5", "lulu", "easy"], lobby=True)
    assert seats(host) == [("Lulu", "lulu"), ("Lulu 2", "lulu"), ("Momo", "easy")]
    for seat, bot in ((1, "medium"), (2, "pip"), (3, "gentle")):
        host.do("seat", seat=seat, bot=bot)
    assert seats(host) == [("Yuzu", "medium"), ("Pip", "pip"), ("Momo", "gentle")]


def test_a_request_cannot_give_a_character_settings(client):
    answer = client.post("/api/tables", json={"rules": {"players": 2}, "bots": ["ryu,ms=99999"]})
    assert answer.status_code == 422 and "bots.0" in answer.text and "unknown bot" in answer.text


def test_every_character_has_a_face_for_each_mood(client):
    moods = ("neutral", "happy", "sad", "surprised")
    faces = [client.get(f"/static/characters/{one.id}-{mood}.svg") for one in CHARACTERS for mood in moods]
    assert {face.headers["content-type"] for face in faces} == {"image/svg+xml"}
    assert len({face.text for face in faces}) == 40
