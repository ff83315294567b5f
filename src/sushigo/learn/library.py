"""Reads the content files, once."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from sushigo.learn.schema import Article, CardNote, Category, Content, Lesson, Level, Mistake, Rung, Tip
from sushigo.rules import InputError

FOLDER = Path(__file__).parent / "content"

C = TypeVar("C", bound=Content)


@dataclass(frozen=True)
class Library:
    """All the content. Each mapping is by id, in the order of reading."""

    lessons: dict[str, Lesson]
    articles: dict[str, Article]
    mistakes: dict[str, Mistake]
    categories: dict[str, Category]
    levels: dict[str, Level]
    notes: dict[str, CardNote]
    rungs: dict[str, Rung]
    tips: dict[str, Tip]

    def course(self, name: str) -> list[Lesson]:
        return [lesson for lesson in self.lessons.values() if lesson.course == name]


@cache
def library(folder: Path = FOLDER) -> Library:
    lessons = [_checked(Lesson, _read(path), path) for path in sorted(folder.glob("lessons/*.toml"))]
    articles = sorted(folder.glob("articles/*.toml"))
    return Library(
        lessons={lesson.id: lesson for lesson in lessons},
        articles={path.stem: _checked(Article, _read(path), path) for path in articles},
        mistakes=_entries(Mistake, folder / "mistakes.toml"),
        categories=_entries(Category, folder / "questions.toml"),
        levels=_entries(Level, folder / "strategy.toml"),
        notes=_entries(CardNote, folder / "cards.toml"),
        rungs=_entries(Rung, folder / "ladder.toml"),
        tips=_entries(Tip, folder / "guide.toml"),
    )


def _entries(shape: type[C], path: Path) -> dict[str, C]:
    """A file of tables, each named by its id."""
    return {id: _checked(shape, {"id": id, **entry}, path, id) for id, entry in _read(path).items()}


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path.name}: {error}") from None


def _checked(shape: type[C], data: object, path: Path, *within: str) -> C:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, (*within, *first["loc"])))
        raise InputError(f"{path.name}, {where}: {first['msg']}") from None
