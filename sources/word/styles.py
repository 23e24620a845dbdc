"""How a Word paragraph or run is set: by its own properties, or else by its style's."""

import re
from itertools import islice

from sources.lines import MINOR_HEADING
from sources.pages import Role
from sources.word.package import Element, name_of, value_of

Look = dict[str, str]

_LONGEST_CHAIN = 20
_MOST_PROPERTIES = 60
_OFF = ("0", "false", "off")
# Word stores its own styles' names in English, whatever language it shows them in.
_HEADING = re.compile(r"heading ([1-9])")
_LIST = re.compile(r"list (?:bullet|number)(?: ([2-9]))?")
_ROLES = {
    "quote": Role.QUOTE,
    "intense quote": Role.QUOTE,
    "block text": Role.QUOTE,
    "quotations": Role.QUOTE,
    "caption": Role.CAPTION,
    "html preformatted": Role.CODE,
    "source code": Role.CODE,
}


class Styles:
    def __init__(self, root: Element | None) -> None:
        styles = () if root is None else root.iterfind("{*}style")
        self._styles = {value_of(style, "styleId"): style for style in styles}
        self._looks: dict[str, Look] = {}

    def of_paragraph(self, paragraph: Element) -> Look:
        own = _properties(paragraph.find("{*}pPr"))
        return self._named(own.get("pStyle", "")) | own

    def of_run(self, run: Element, paragraph: Look) -> Look:
        own = _properties(run.find("{*}rPr"))
        return paragraph | self._named(own.get("rStyle", "")) | own

    def _named(self, name: str) -> Look:
        if name not in self._looks:
            look: Look = {}
            ancestor = name
            for _ in range(_LONGEST_CHAIN):
                if not ancestor or (style := self._styles.get(ancestor)) is None:
                    break
                own = _properties(style)
                look = (
                    own
                    | _properties(style.find("{*}pPr"))
                    | _properties(style.find("{*}rPr"))
                    | look
                )
                ancestor = own.get("basedOn", "")
            self._looks[name] = look
        return self._looks[name]


def is_on(look: Look, *names: str) -> bool:
    return any(name in look and look[name] not in _OFF for name in names)


def is_contents(look: Look) -> bool:
    return look.get("name", "").lower().startswith("toc ")


def role_of(look: Look) -> tuple[Role, int]:
    """And the level of a heading or an item."""
    name = look.get("name", "").lower()
    if name == "title":
        return Role.HEADING, 0
    if heading := _HEADING.fullmatch(name):
        return Role.HEADING, min(int(heading[1]), MINOR_HEADING)
    if re.fullmatch("[0-8]", outline := look.get("outlineLvl", "")):
        return Role.HEADING, min(int(outline) + 1, MINOR_HEADING)
    if name in _ROLES:
        return _ROLES[name], 0
    listed = _LIST.fullmatch(name)
    if re.fullmatch("[1-8]", depth := look.get("ilvl", "")) and is_on(look, "numId"):
        return Role.ITEM, int(depth)
    if listed or is_on(look, "numId"):
        return Role.ITEM, int(listed[1]) - 1 if listed and listed[1] else 0
    return Role.PARAGRAPH, 0


def _properties(holder: Element | None) -> Look:
    """Only its children count: a tracked change keeps the earlier properties further down."""
    if holder is None:
        return {}
    children = (*islice(holder, _MOST_PROPERTIES), *holder.findall("{*}numPr/*"))
    return {name_of(child): value_of(child) for child in children}
