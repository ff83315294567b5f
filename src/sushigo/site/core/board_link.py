"""A position and its lines as a link: `/board#1.` and then deflated JSON."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import Any

from sushigo.i18n import _
from sushigo.rules import InputError, View
from sushigo.rules.position import Position

LONGEST_LINK = 8_000  # characters
_LARGEST_JSON = 60_000  # bytes

_VERSION = "1"
_PRESET = (
    b'"practice":{"kinds":"head_start":"variants":["alternate","dummy"]"party","menu":"first-meal"sushi-go"'
    b'sampler"master"points-platter"cutthroat"big-banquet"dinner-for-two"ask:give:turn:copy-plain:copy:from:'
    b'"keep","use:spoon#","turned:","special-order","takeout","menu","soy","tea","miso","tofu","eel",'
    b'"edamame","onigiri-circle","onigiri-triangle","onigiri-square","onigiri-rectangle","temaki",'
    b'"uramaki3","uramaki4","uramaki5","fruit-ww","fruit-oo","fruit-pp","fruit-wo","fruit-wp","fruit-op",'
    b'"ice-cream"],"uramaki":[[],[]],"spent":["?","?"]},"editing":true,"steps":[[0,[["dummy:"]],false],'
    b'[1,[["]],true]],"at":{"position":{"rules":{"edition":"base","players":2},"seat":0,"round":1,"hand":["'
    b'"],"tables":[["]],"scores":[0,0],"desserts":[["pudding"],[]],"known_hands":[null,["]],"discards":['
    b'"egg","salmon","squid","maki1","maki2","maki3","tempura","sashimi","dumpling","wasabi","chopsticks",'
    b'"pudding"],["'
)
"""Text that most links would otherwise repeat. It is part of the version: a change breaks every link."""


def board_link(view: View) -> str | None:
    """The board at this view, if a turn is beginning."""
    return link_to({"position": Position.of(view).to_json()}) if view.phase == "pick" else None


def link_to(board: Mapping[str, Any]) -> str:
    packer = zlib.compressobj(9, zdict=_PRESET)
    packed = packer.compress(json.dumps(board, separators=(",", ":")).encode()) + packer.flush()
    return f"/board#{_VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def read_link(fragment: str) -> bytes:
    """The JSON in what follows a link's `#`, not yet parsed."""
    version, _dot, text = fragment.partition(".")
    if version != _VERSION and re.fullmatch("[0-9]{1,3}", version) and text:
        raise InputError(_("This link was made by a newer version of sushigo."))
    unpacker = zlib.decompressobj(zdict=_PRESET)
    try:
        data = unpacker.decompress(urlsafe_b64decode(text[:LONGEST_LINK] + "=="), _LARGEST_JSON)
    except (ValueError, zlib.error):
        data = b""
    if len(text) > LONGEST_LINK or unpacker.unconsumed_tail:
        raise InputError(_("This link holds more than a board can."))
    if version != _VERSION or not data or not unpacker.eof:
        raise damaged()
    return data


def damaged() -> InputError:
    return InputError(_("This link is damaged. Perhaps only a part of it was copied."))
