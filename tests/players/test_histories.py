"""Whose games are whose, who may see them, and how players are renamed, merged, deleted and moved."""

import time

import pytest
from support.players import Phone
from support.tables import SHORT, Player, finish, new_table

from sushigo.site.core.identity import COOKIE_SECONDS
from sushigo.site.play import store
from sushigo.tables.presence import Presence

ACCEPT = "/api/invitations/accept"


@pytest.fixture
def phone(client):
    return Phone(client, "Ana")


def test_one_history_has_tables_and_real_cards(phone):
    phone.score(ana=30, Bo=20)
    table = new_table(phone, 4, ["easy"], guests=["Bo", "Player 3"])
    while not (view := table.view())["over"]:
        for seat in view["waiting"]:
            if seat < 3 and (legal := table.get(f"view?seat={seat}").json()["legal"]):
                table.post("moves", step=view["step"], move=legal[0], seat=seat)
    phone.play("Ana", bots=["easy"], rules=SHORT)
    assert phone.stats() == [("Ana", 2), ("Bo", 2), ("Player 3", 1)] and [*phone.ids()] == ["Ana", "Bo"]
    assert [game["source"] for game in phone.games("Bo")] == ["table", "pad"]
    profile = phone.profile("Ana")
    met = {
        each["bot"] or each["name"]: each["ahead"] + each["level"] + each["behind"]
        for each in profile["rivals"]
    }
    assert met == {"Bo": 2, "Player 3": 1, "easy": 1}
    assert profile["standing"]["rating"] == profile["trend"][-1]["rating"] and len(profile["trend"]) == 2
    (on_screen, *_others) = phone.read("/api/score/stats?source=table")["players"]
    assert sum(kind["mean"] for kind in on_screen["sources"]) == on_screen["best"]


def test_what_was_played_without_a_name_is_kept(client):
    phone = Phone(client)
    phone.play("Chef", bots=["easy"])
    assert not phone.read("/api/players")["current"]["named"]
    phone.do("POST", "/api/players/me", name="Ana")
    assert phone.stats() == [("Ana", 1)] and [*phone.ids()] == ["Ana"]


@pytest.mark.parametrize("reason", [None, "undo", "deal", "head_start", "hints"])
def test_a_helped_game_is_in_the_history_but_not_the_rating(phone, reason):
    table = new_table(
        phone, bots=["easy"], **{"deal": {"seed": 1}, "head_start": {"head_start": {1: 5}}}.get(reason, {})
    )
    for _pick in range(4 if reason == "hints" else 3):
        table.next_view()
        table.do("hinted")
        table.do("hinted")
        table.pick()
    if reason == "undo":
        table.do("undo")
    finish(table)
    (game,), (line,) = phone.games("Ana"), phone.read(f"{table.path}/ratings")
    assert game["unrated"] == line["unrated"] == reason and game["change"] == line["change"]
    assert (phone.read("/api/players/level")["rating"] is None) == bool(reason)


def test_strangers_of_one_name_never_mix_and_a_guest_claims_nobody(client, phone):
    stranger, guest = Phone(client, "Ana"), Phone(client)
    phone.score(Ana=30, Bo=20)
    assert stranger.stats() == [] and stranger.profile("Ana")["career"] is None
    table = phone.play("Ana", (stranger, "Ana"), (guest, "Bo"))
    assert [len(each.games(name)) for each, name in ((phone, "Ana"), (phone, "Bo"), (stranger, "Ana"))] == [
        2,
        1,
        1,
    ]
    assert [*stranger.ids()] == ["Ana"] and guest.stats() == [("Ana", 1), ("Ana", 1), ("Bo", 1)]
    assert Phone(client).read(f"{table.path}/ratings") == []

    theirs = f"/api/players/{phone.id}"
    tries = [
        stranger.refused("GET", path)
        for path in (
            theirs,
            f"{theirs}/games",
            f"/players/{phone.id}",
            f"/api/players/level?player={phone.id}",
        )
    ] + [
        stranger.refused("POST", f"{theirs}/choose"),
        stranger.refused("POST", f"{theirs}/invitation"),
        stranger.refused("PUT", theirs, name="Mine", face="pudding"),
        stranger.refused("DELETE", theirs),
        stranger.refused("POST", f"{theirs}/merge", player=stranger.id),
        stranger.refused("POST", f"/api/players/{stranger.id}/merge", player=phone.id),
        stranger.refused("POST", "/api/leagues", name="Ours", players=[phone.id]),
    ]
    assert set(tries) == {"no_player"}

    stranger.do("DELETE", f"/api/players/{stranger.id}")
    assert stranger.stats() == [] and len(phone.games("Ana")[0]["seats"]) == 3


@pytest.mark.parametrize("seat", [1, 2])
def test_a_guest_who_takes_over_a_seat_takes_over_no_player(client, phone, seat, monkeypatch):
    monkeypatch.setattr(Presence, "is_online", lambda *_: False)
    absent, guest = Phone(client, "Bo"), Phone(client)
    host = new_table(phone, 3, ["easy"])
    seats = [host, Player(absent, host.code, **absent.do("POST", f"{host.path}/seats", name="Bo")), None]
    seats[seat] = Player(guest, host.code, **guest.do("POST", f"{host.path}/claim", key=host.offer(seat)))
    finish(*filter(None, seats))
    assert guest.ids() == {} and [game["unrated"] for game in absent.games("Bo")] == [
        [None, "stand_in"][seat == 1]
    ]


def test_a_seat_shows_its_players_face(phone):
    phone.do("PUT", f"/api/players/{phone.id}", name="Ana", face="diner-1")
    table = new_table(phone, bots=["easy"])
    table.http = phone.http
    assert [seat["picture"][-11:] for seat in table.about()["seats"]] == ["diner-1.svg", "diner-2.svg"]


def test_a_former_name_leads_to_its_player_until_somebody_else_takes_it(phone):
    phone.score(Ana=1, Bo=2)
    look = {"name": "bo", "face": "pudding"}
    assert phone.refused("PUT", f"/api/players/{phone.id}", **look) == "name_taken"
    phone.do("PUT", f"/api/players/{phone.id}", **look | {"name": "Anita"})
    phone.score(Ana=3, Bo=4)
    phone.do("POST", "/api/players", name="Ana", face="diner-0")
    phone.score(Ana=5, Bo=6)
    assert phone.stats() == [("Ana", 1), ("Anita", 2), ("Bo", 3)]


@pytest.mark.parametrize("look", [{"name": " "}, {"name": "x" * 25}, {"name": "a\u202eb"}, {"face": "../x"}])
def test_a_bad_name_or_face_is_refused(phone, look):
    assert phone.refused("POST", "/api/players", **{"name": "Bo", "face": "pudding", **look}) == "invalid"


def test_a_long_name_on_a_pad_makes_a_player_who_can_sit_at_a_table(client, phone):
    names = [f"Wolfgang Amadeus Mozart the {age}" for age in ("Elder", "Younger")]
    for total in (1, 2):
        phone.score(**dict.fromkeys(names, total))
    assert phone.stats() == [("Wolfgang Amadeus Mozart", 2), (names[1], 2)]
    new_table(phone, name=[*phone.ids()][-1])
    assert Phone(client).do("POST", "/api/data/import", **phone.export())["players"]["new"] == 2


def test_a_merge_joins_histories_but_not_two_who_have_met(phone):
    phone.score(Ana=1, Bo=2)
    phone.score(Anna=3, Bo=4)
    ids, merge = phone.ids(), f"/api/players/{phone.id}/merge"
    assert {phone.refused("POST", merge, player=ids[name]) for name in ("Ana", "Bo")} == {"two_people"}
    phone.do("POST", merge, player=ids["Anna"])
    phone.score(Anna=5, Bo=6)
    assert phone.stats() == [("Ana", 3), ("Bo", 3)]


def test_a_corrected_pad_follows_and_a_deleted_player_stays_deleted(phone):
    code = phone.score(Ana=1, Bo=2, Cy=3)
    rating = phone.profile("Ana")["standing"]["rating"]
    phone.do("DELETE", f"/api/players/{phone.ids()['Bo']}")
    assert phone.profile("Ana")["standing"]["rating"] == rating
    phone.do("PUT", f"/api/score/games/{code}/setup", names=["Ana", "Bo", "Di"])
    assert phone.stats() == [("Ana", 1), ("Di", 1)] and "Bo" not in phone.ids()
    assert [seat["name"] for seat in phone.games("Ana")[0]["seats"]] == ["Di", "Bo", "Ana"]
    phone.request("DELETE", f"/api/score/games/{code}")
    assert phone.stats() == []


def test_a_history_outlives_its_tables_and_travels_without_them(client, phone):
    phone.play("Ana", bots=["easy"])
    client.portal.call(client.app.state.database.transact, lambda db: store.prune(db, time.time() + 1, ()))
    (game,) = phone.games("Ana")
    assert game["code"] is None and game["change"] is not None
    other, file = Phone(client), phone.export()
    assert [other.do("POST", "/api/data/import", **file)["players"]["results"] for _time in range(2)] == [
        1,
        0,
    ]
    assert other.games("Ana") == [game]


@pytest.mark.parametrize("pruned", [False, True])
def test_a_file_from_before_a_player_was_deleted_brings_back_their_games(client, phone, pruned):
    phone.score(Ana=9, Bo=2)
    phone.play("Ana", bots=["easy"])
    if pruned:
        client.portal.call(
            client.app.state.database.transact, lambda db: store.prune(db, time.time() + 1, ())
        )
    games, file = phone.games("Ana"), phone.export()
    phone.do("DELETE", f"/api/players/{phone.id}")
    assert [phone.do("POST", "/api/data/import", **file)["players"]["changed"] for _twice in "ab"] == [1, 0]
    assert phone.games("Ana") == games and phone.stats() == [("Ana", 2), ("Bo", 1)]


def test_a_file_from_before_a_merge_does_not_undo_it(phone):
    phone.score(Ana=1, Bo=2)
    phone.score(Anna=3, Bo=4)
    file = phone.export()
    phone.do("POST", f"/api/players/{phone.id}/merge", player=phone.ids()["Anna"])
    assert phone.do("POST", "/api/data/import", **file)["players"]["new"] == 0
    assert phone.stats() == [("Ana", 2), ("Bo", 2)]


@pytest.mark.parametrize("met", [False, True])
def test_a_former_name_does_not_join_two_people_of_a_file(client, phone, met):
    other = Phone(client, "Ana")
    for each in [other] if met else [other, phone]:
        each.do("PUT", f"/api/players/{each.id}", name="Bea", face="pudding")
    if met:
        phone.score(Ana=1, Bea=2)
    else:
        phone.do("POST", "/api/players", name="Ana", face="wasabi")
    other.do("POST", "/api/data/import", **phone.export())
    assert sorted(other.ids()) == ["Ana", "Bea"]


def test_a_code_cannot_bring_more_players_than_a_file_holds(client, phone, monkeypatch):
    monkeypatch.setattr("sushigo.site.players.roster.MOST_ON_A_DEVICE", 1)
    full, code = Phone(client, "Bo"), phone.invite(f"/api/players/{phone.id}")
    assert full.refused("POST", ACCEPT, code=code) == "full" and [*full.ids()] == ["Bo"]
    Phone(client, "Ana").do("POST", ACCEPT, code=code, merge=True)


def test_the_cookie_is_renewed_by_a_page_and_by_asking_who_is_here(phone):
    for path in ("/learn", "/api/players"):
        cookie = phone.get(path).headers["set-cookie"]
        assert cookie.startswith(phone.cookie["cookie"]) and f"Max-Age={COOKIE_SECONDS}" in cookie
        assert "HttpOnly" in cookie


def test_a_code_moves_one_player_once(client, phone):
    phone.score(Ana=1, Bo=2)
    phone.score(Bo=1, Cy=2)
    path, new = f"/api/players/{phone.id}", Phone(client)
    assert phone.refused("DELETE", f"{path}?everywhere=false") == "only_device"
    replaced, code = phone.invite(path), phone.invite(path)
    assert new.refused("POST", ACCEPT, code=replaced) == "old_link"
    new.do("POST", ACCEPT, code=f"{code[:4]} {code[4:]}".lower())
    assert Phone(client).refused("POST", ACCEPT, code=code) == "old_link"
    assert new.ids() == {"Ana": phone.id} and new.stats() == [("Ana", 1), ("Bo", 1)]
    new.score(Ana=5, Di=1)
    assert len(phone.games("Ana")) == 2
    phone.do("DELETE", f"{path}?everywhere=false")
    assert "Ana" not in phone.ids() and len(new.games("Ana")) == 2


def test_a_code_expires_and_merges_a_namesake_only_when_told_to(client, phone, monkeypatch):
    other = Phone(client, "ANA")
    other.score(Ana=1, Bo=2)
    code, now = phone.invite(f"/api/players/{phone.id}"), time.time()
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda: now + 601)
        assert other.refused("POST", ACCEPT, code=code, merge=True) == "old_link"
    assert other.refused("POST", ACCEPT, code=code) == "name_taken" and phone.stats() == []
    other.do("POST", ACCEPT, code=code, merge=True)
    assert len(phone.games("Ana")) == 1 and other.ids()["Ana"] == phone.id


def lines(table):
    return [(line["name"], line["points"]) for line in table]


def test_a_league_has_seasons_and_is_seen_only_by_those_invited(client, phone):
    phone.score(Ana=9, Bo=2)
    path = (
        "/api/leagues/" + phone.do("POST", "/api/leagues", name="Home", players=[*phone.ids().values()])["id"]
    )
    cousin, tv = Phone(client, "Cy"), Phone(client)
    assert {tv.refused("GET", path), tv.refused("GET", path[4:])} == {"no_league"}
    assert cousin.refused("POST", f"{path}/members", players=[cousin.id]) == "no_league"
    code = phone.invite(path)
    cousin.do("POST", ACCEPT, code=code, players=[cousin.id])
    assert tv.do("POST", ACCEPT, code=code)["address"].endswith("/tv")
    assert lines(tv.read(path)["table"]) == [("Ana", 2), ("Bo", 0), ("Cy", 0)]
    assert {tv.refused("POST", f"{path}/{what}", season=1) for what in ("seasons", "invitation")} == {
        "no_league"
    }

    for each in (phone, cousin):
        each.do("POST", f"{path}/seasons", season=1)
    assert phone.refused("POST", f"{path}/seasons", season=2) == "not_started"
    phone.score(played="2020-01-01", Ana=1, Bo=3)
    cousin.play("Cy", (phone, "Bo"))
    phone.do("PUT", f"/api/players/{phone.id}", name="Anita", face="pudding")
    league = tv.read(path)
    assert {line["name"]: line["games"] for line in league["table"]} == {"Anita": 0, "Bo": 1, "Cy": 1}
    assert [lines(season["table"]) for season in league["past"]] == [[("Anita", 2), ("Bo", 0)]]

    for line in league["table"][::-1]:
        (cousin if line["name"] == "Cy" else phone).do("DELETE", f"{path}/members/{line['player']}")
    assert tv.read("/api/leagues") == []


def test_a_screen_leaves_a_league_alone_and_a_member_puts_out_anybody_for_good(client, phone):
    phone.score(Ana=9, Bo=2)
    path = "/api/leagues/" + phone.do("POST", "/api/leagues", name="Home", players=[phone.id])["id"]
    cousin, tv, tablet = Phone(client, "Cy"), Phone(client), Phone(client)
    assert tv.refused("DELETE", f"{path}/screens") == "no_league"
    code = phone.invite(path)
    for screen in (tv, tablet):
        screen.do("POST", ACCEPT, code=code)
    tablet.do("DELETE", f"{path}/screens")
    assert tablet.read("/api/leagues") == [] and tv.read(path)["screens"] == 1

    phone.do("DELETE", f"{path}/screens")
    assert (tv.refused("GET", path), tv.refused("POST", ACCEPT, code=code)) == ("no_league", "old_link")
    cousin.do("POST", ACCEPT, code=(code := phone.invite(path)), players=[cousin.id])
    phone.do("DELETE", f"{path}/members/{cousin.id}")
    assert cousin.refused("POST", ACCEPT, code=code, players=[cousin.id]) == "old_link"


def test_the_file_carries_players_ratings_and_leagues(client, phone):
    phone.score(Ana=9, Bob=2, Cy=1)
    phone.play("Ana", bots=["easy"], seed=1)
    phone.do("PUT", f"/api/players/{phone.ids()['Bob']}", name="Bo", face="pudding")
    phone.do("DELETE", f"/api/players/{phone.ids()['Cy']}")
    league = phone.do("POST", "/api/leagues", name="Home", players=[*phone.ids().values()])["id"]
    phone.do("POST", f"/api/leagues/{league}/seasons", season=1)
    file, new = phone.export(), Phone(client)
    assert not any(id in str(file) for id in (league, *phone.ids().values()))

    assert new.do("POST", "/api/data/import?preview=true", **file)["players"]["new"] == 2 and new.ids() == {}
    assert new.do("POST", "/api/data/import", **file)["players"]["leagues"] == 1
    again = new.do("POST", "/api/data/import", **file)["players"]
    assert again == {"new": 0, "results": 0, "leagues": 0, "changed": False}
    assert new.export() == file and new.read("/api/players")["current"]["name"] == "Ana"
    assert new.profile("Ana")["trend"] == phone.profile("Ana")["trend"] and new.stats() == [
        ("Ana", 2),
        ("Bo", 1),
    ]

    older = Phone(client)
    older.do(
        "POST", "/api/data/import", **{key: file[key] for key in ("format", "tables", "pads", "storage")}
    )
    assert older.stats() == [("Ana", 2), ("Bob", 1), ("Cy", 1)]

    file["results"][0]["seats"][0]["player"] = 2
    assert Phone(client).refused("POST", "/api/data/import", **file) == "invalid"


def test_a_device_with_too_many_leagues_names_those_left_out_and_its_file_imports(client, phone):
    other = Phone(client, "Bo")
    for each, name, count in ((phone, "Ana", 20), (other, "Bo", 1)):
        for number in range(count):
            each.do("POST", "/api/leagues", name=f"{name} {number}", players=[each.id])
    phone.do("POST", ACCEPT, code=other.invite(f"/api/players/{other.id}"))
    answer = phone.do("POST", "/api/data/export")
    assert (answer["holds"]["leagues"], answer["left_out"]["leagues"]) == (20, ["Bo 0"])
    assert Phone(client).do("POST", "/api/data/import", **answer["file"])["players"]["leagues"] == 20
