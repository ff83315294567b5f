"""Every example, answer and scene in the content files agrees with the rules engine."""

import re
import shutil
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest
from pydantic import BaseModel
from support.probes import engine_says, worth

from sushigo.i18n.extract import _messages, templates
from sushigo.i18n.phrase import Phrase
from sushigo.learn import reference
from sushigo.learn.examples import score_tables
from sushigo.learn.library import FOLDER, library
from sushigo.learn.scenes import frames
from sushigo.learn.schema import Example, Lesson, Question
from sushigo.rules import InputError
from sushigo.rules.cards import CARDS, KINDS

CONTENT = library()


def walk(value, where):
    yield where, value
    if isinstance(value, BaseModel):
        parts = dict(value).items()
    elif isinstance(value, dict):
        parts = value.items()
    else:
        parts = enumerate(value) if isinstance(value, tuple) else ()
    for key, part in parts:
        yield from walk(part, f"{where}.{key}")


EVERYTHING = [pair for part in fields(CONTENT) for pair in walk(getattr(CONTENT, part.name), part.name)]


def each(wanted):
    found = [pytest.param(value, id=where) for where, value in EVERYTHING if wanted(where, value)]
    assert found
    return found


def points_of(example):
    return [scored.points for scored in score_tables(example.tables, example.edition)]


@pytest.mark.parametrize("example", each(lambda _where, value: isinstance(value, Example)))
def test_an_example_scores_what_its_words_rely_on(example):
    assert points_of(example) == list(example.points)


@pytest.mark.parametrize("check", each(lambda where, _value: re.search(r"\.checks\.\d+$", where)))
def test_a_stated_fact_is_the_engines(check):
    assert engine_says(check) == check["answer"]


@pytest.mark.parametrize("question", each(lambda _where, value: isinstance(value, Question)))
def test_a_question_has_one_right_answer_and_it_is_the_engines(question):
    truth = engine_says(question.check) if question.check else points_of(question.example)[0]
    assert question.answer == truth
    assert [choice.value for choice in question.choices].count(truth) == 1
    assert len({choice.why for choice in question.choices}) == len(question.choices) > 1


@pytest.mark.parametrize("mistake", CONTENT.mistakes.values(), ids=CONTENT.mistakes)
def test_the_engine_faults_the_same_one_player_as_a_mistake_does(mistake):
    scored = score_tables([player.cards for player in mistake.players])
    faulted = [
        engine_says(player.check) != player.check["answer"] if player.check else table.points != player.points
        for player, table in zip(mistake.players, scored, strict=True)
    ]
    assert faulted == [player.wrong for player in mistake.players]
    assert sum(faulted) == 1
    for player in mistake.players:
        assert player.check or str(player.points) in re.findall(r"\d+", str(player.say))


@pytest.mark.parametrize(
    "answer", [a for c in CONTENT.categories.values() for a in c.answers], ids=lambda a: a.id
)
def test_every_answer_is_backed_by_an_example_or_a_check(answer):
    assert answer.example or answer.checks


@pytest.mark.parametrize("lesson", CONTENT.lessons.values(), ids=CONTENT.lessons)
def test_a_scene_plays_as_written_and_explains_every_other_pick(lesson):
    for players in reference.hand_sizes("base") if lesson.scene.invite else [None]:
        game = None
        for beat, games in frames(lesson.scene, players):
            game = games[-1] if games else game
            assert beat.points in (None, worth(game)), beat.say
            picks = set(game.view(0).hand) if beat.find else {" ".join(move) for move in game.options(0)}
            if right := beat.find or " ".join(beat.play):
                assert right in picks
                assert beat.otherwise or set(beat.wrong) == picks - {right}, beat.say
                assert lesson.scene.invite or set(beat.wrong) <= picks - {right}, beat.say
            assert bool(right) == (beat is not lesson.scene.beats[-1])


def test_links_between_pieces_of_content_lead_somewhere():
    advice = [one for level in CONTENT.levels.values() for one in level.advice]
    assert {one.lesson for one in (*advice, *CONTENT.mistakes.values())} <= set(CONTENT.lessons)
    named = {id for lesson in CONTENT.lessons.values() for id in lesson.advice}
    assert named == {one.id for one in advice} | {"card-values"}
    assert set(CONTENT.notes) <= set(KINDS)


def test_every_text_reaches_the_catalogue_and_nothing_else_does():
    texts = {value.message for _where, value in EVERYTHING if isinstance(value, Phrase)}
    assert texts == {message for path in FOLDER.rglob("*.toml") for message in _messages(path)}
    assert texts <= {message.id for message in templates()["learn"]}


@pytest.mark.parametrize("edition", ["base", "party"])
def test_the_card_reference_holds_the_whole_box(edition):
    entries = reference.entries(edition)
    listed = {card: held for entry in entries for card, held in entry.in_box.items()}
    assert listed == {id: getattr(card, edition) for id, card in CARDS.items() if getattr(card, edition)}
    for entry in entries:
        if entry.tables:
            first = score_tables(entry.tables, edition)[0]
            assert first.points > 0 or entry.kind.numbers, entry.kind.id


def test_a_kind_without_a_note_is_still_in_the_reference(monkeypatch):
    monkeypatch.delitem(CONTENT.notes, "eel")
    (eel,) = (entry for entry in reference.entries("party") if entry.kind.id == "eel")
    assert (eel.text, eel.ladder[:3], eel.tables) == (KINDS["eel"].rule, [-3, 7, 7], [["eel", "eel"]])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('card = "tempura"', 'card = "tempora"', r"ladder.toml, tempura.card: .*did you mean 'tempura'"),
        ("hand = 4", "hnad = 4", r"ladder.toml, nigiri.hand: Field required"),
        ("hand = 4", "hand = ", r"ladder.toml: .*line \d+"),
    ],
)
def test_a_fault_in_a_file_is_named_with_its_place(tmp_path, old, new, message):
    path = shutil.copytree(FOLDER, tmp_path / "content") / "ladder.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        library(path.parent)


def test_the_lesson_in_the_manual_is_a_working_one():
    manual = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
    lesson = Lesson.model_validate(tomllib.loads(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]))
    test_a_scene_plays_as_written_and_explains_every_other_pick(lesson)
    test_a_question_has_one_right_answer_and_it_is_the_engines(lesson.question)


@pytest.mark.parametrize("fact", ["“Sushi Go!”", "face down"])
@pytest.mark.parametrize(
    "place",
    ["lessons.a-turn", "lessons.chopsticks", "articles.rules", "articles.summary", "categories", "rungs"],
)
def test_the_call_and_the_hidden_pick_are_taught_wherever_a_learner_starts(place, fact):
    texts = [
        str(value) for where, value in EVERYTHING if isinstance(value, Phrase) and where.startswith(place)
    ]
    if place == "articles.summary":  # which prints the cards' notes too
        texts.append(str(CONTENT.notes["chopsticks"].text))
    assert any(fact in text for text in texts)
