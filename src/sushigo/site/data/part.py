"""The base of each shape in the file."""

from pydantic import ConfigDict

from sushigo.tables.bodies import Body


class Part(Body):
    model_config = ConfigDict(defer_build=True)
