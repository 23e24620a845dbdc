"""Rewriting markup whose plain text would say something that the page does not."""

import re

from lxml.html import HtmlElement

from sources.html.markup import BLOCKS, HEADINGS, TEXTS, UNSEEN, kinds_of, text_of
from sources.superscripts import raised_text

_NOT_TEXT = (
    "script", "style", "template", "noscript", "svg", "canvas", "iframe", "object", "video",
    "audio", "select", "textarea", "dialog", "nav", "rt", "rp", "annotation", "title",
    "del", "s", "strike",
)  # fmt: skip
_STRUCK = re.compile(r"text-decoration(?:-line)?\s*:[^;]{0,60}line-through", re.I)
_RAISED = re.compile(r"vertical-align\s*:\s*super", re.I)
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*[.#][\w-]+")
_LONGEST_ADVERT = 500
_SHORTEST_ARTICLE = 80
_SHORTEST_SENTENCE = 30
_MOST_UNSPOKEN = 200  # elements with aria-hidden that are looked for elsewhere on the page
_UNFOLDED = "data-unfolded"

_Styles = dict[str, str]


def repair(root: HtmlElement) -> None:
    """Leave in the body only what a reader takes for the page's current wording."""
    styles = _stylesheet(root)
    body = root.body
    for fallback in body.iter("noscript"):
        if len(text_of(fallback)) > _LONGEST_ADVERT:  # the article itself, not a plea for scripts
            fallback.tag = "div"
    for element in list(body.iter(*_NOT_TEXT)):
        element.drop_tree()
    size = len(text_of(body))
    _unfold(body)
    for element in body.xpath(".//*[@*]"):
        style = _style_of(element, styles)
        if element.get(_UNFOLDED):
            style = UNSEEN.sub("", style)
        if _is_struck(element, style) or (
            _is_foreign(element, style) and not _holds_article(element, size)
        ):
            element.drop_tree()
        elif _RAISED.search(style) or _is_note_link(element):
            element.tag = "sup"
            element.set("class", "footnote" if element.get("href") else "")
    _drop_labelled_adverts(body, size)
    _drop_comments(body)
    _mend_superscripts(body)
    _mend_quotes(body)
    _lift_dates(body)


def _unfold(body: HtmlElement) -> None:
    """Readers can open an accordion or a tab, and they see what only screen readers skip."""
    controls = body.xpath(
        ".//*[@aria-controls][@aria-expanded or @role='tab'][not(@aria-haspopup)]"
    )
    panels = {name for control in controls for name in control.get("aria-controls").split()}
    for element in body.xpath(".//*[@id or @class or @role]"):
        is_panel = element.get("id") in panels or element.get("role") == "tabpanel"
        kinds = kinds_of(element)
        if (is_panel or "folded" in kinds) and "furniture" not in kinds and _is_prose(element):
            element.set(_UNFOLDED, "yes")
            element.attrib.pop("hidden", None)
            element.attrib.pop("aria-hidden", None)
    if unspoken := list(filter(_is_prose, body.xpath(".//*[@aria-hidden='true']"))):
        whole = text_of(body)
        for element in unspoken[:_MOST_UNSPOKEN]:
            # A pull quote is marked so, as it repeats the text. So is a dialogue that is closed.
            if element.tag in ("p", "li") and whole.count(text_of(element).strip('"“”.')) == 1:
                del element.attrib["aria-hidden"]
                element.classes.discard("paywall")  # on a paragraph, it marks the article itself


def _is_prose(element: HtmlElement) -> bool:
    text = text_of(element) if element.tag in BLOCKS else ""
    return len(text) >= _SHORTEST_SENTENCE and "." in text


def _stylesheet(root: HtmlElement) -> _Styles:
    """Declarations by selector, for the plain class and id rules that hold on every screen."""
    styles: _Styles = {}
    for sheet in root.iter("style"):
        if sheet.get("media", "all") not in ("all", "screen") or sheet.xpath("ancestor::noscript"):
            continue
        depth, selectors = 0, ""
        pieces = re.split(r"([{}])", re.sub(r"(?s)/\*.*?(?:\*/|$)", "", sheet.text or ""))
        for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
            if brace == "{":
                depth, selectors = depth + 1, text
                continue
            for selector in map(str.strip, selectors.split(",")):
                if _SIMPLE_SELECTOR.fullmatch(selector) and depth == 1:
                    styles[selector] = f"{styles.get(selector, '')};{text}"
                elif selector in styles and "display" in text:
                    styles[selector] = UNSEEN.sub("", styles[selector])  # some screens show it
            depth, selectors = max(depth - 1, 0), ""
    return styles


def _style_of(element: HtmlElement, styles: _Styles) -> str:
    found = [element.get("style", "")]
    if styles:
        names = [f".{name}" for name in element.get("class", "").split()]
        for name in (*names, f"#{element.get('id')}"):
            found += [styles.get(name, ""), styles.get(f"{element.tag}{name}", "")]
    return ";".join(found)


def _is_struck(element: HtmlElement, style: str) -> bool:
    return bool(_STRUCK.search(style)) or "struck" in kinds_of(element)


def _is_foreign(element: HtmlElement, style: str) -> bool:
    """Hidden from readers, or an advert."""
    kinds = kinds_of(element)
    return bool(
        element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or element.get("role") in ("navigation", "dialog", "doc-backlink")
        or UNSEEN.search(style)
        or ("hidden" in kinds and "shown" not in kinds and not element.get(_UNFOLDED))
        or "adverts" in kinds
        or TEXTS["advert_label"].fullmatch(element.get("aria-label", ""))
        or any(name.startswith("data-ad-") or name == "data-ad" for name in element.attrib)
    )


def _holds_article(element: HtmlElement, size: int) -> bool:
    """Sites hide a whole page until a script has run, and name wrappers after what is in them."""
    return element.tag in BLOCKS and len(text_of(element)) > size / 2


def _is_note_link(element: HtmlElement) -> bool:
    if element.tag not in ("a", "span") or not TEXTS["note_mark"].fullmatch(text_of(element)):
        return False
    target = element.get("href", "")
    return (
        element.get("role") == "doc-noteref"
        or "footnote" in kinds_of(element)
        or bool(re.match(r"#_?(?:fn|ftn|footnote|endnote|note|cite)", target))
    )


def _drop_labelled_adverts(body: HtmlElement, size: int) -> None:
    """An advert with no telling class still has to announce itself."""
    for label in body.xpath(".//*[not(*) and string-length(normalize-space()) < 50]"):
        if not TEXTS["advert_label"].fullmatch(text_of(label)) or label.tag in ("td", "th", "li"):
            continue
        box = label.getparent()
        opens_box = box[0] is label and not (box.text or "").strip()
        if opens_box and box.tag in ("div", "aside", "section", "p", "figure"):
            small = len(text_of(box)) < _LONGEST_ADVERT and not _holds_article(box, size)
            (box if small else label).drop_tree()
        elif label.tag in BLOCKS - HEADINGS:
            label.drop_tree()


def _drop_comments(body: HtmlElement) -> None:
    for element in body.xpath(".//*[@class or @id or @itemtype or @itemprop or @aria-label]"):
        marked = (
            "comments" in kinds_of(element)
            or element.get("itemprop") == "comment"
            or element.get("itemtype", "").endswith(("/Comment", "/UserComments"))
            or TEXTS["comments_heading"].fullmatch(element.get("aria-label", ""))
        )
        if marked and element.tag in BLOCKS and _follows_article(element):
            element.drop_tree()
    for heading in list(body.iter(*HEADINGS - {"h1"})):
        if TEXTS["comments_heading"].fullmatch(text_of(heading)) and _follows_article(heading):
            rest = list(heading.itersiblings())
            # A later heading of the same rank shows that this is a chapter about comments.
            if not any(other.tag in HEADINGS and other.tag <= heading.tag for other in rest):
                for element in (*rest, heading):
                    element.tail = None
                    element.drop_tree()


def _follows_article(element: HtmlElement) -> bool:
    """An opinion column or a post in a thread may be called a comment too, but it comes first."""
    if element.xpath(".//h1 | .//main | ancestor::pre"):
        return False
    before = 0
    for outer in (element, *element.iterancestors()):
        for earlier in outer.itersiblings(preceding=True):
            if earlier.tag not in ("head", "header", *HEADINGS):
                before += len(text_of(earlier)) + len((earlier.tail or "").strip())
            if before >= _SHORTEST_ARTICLE:
                return True
    return False


def _mend_superscripts(body: HtmlElement) -> None:
    """Drop footnote marks, which would change the number before them. Keep m², 1st and 10⁶."""
    raised = [(sup, text_of(sup), _text_before(sup)) for sup in body.iter("sup")]
    notes = {mark for _, mark, before in raised if not before.strip()}
    for sup, mark, before in raised:
        linked = bool(sup.xpath(".//a | parent::a[starts-with(@href, '#')]"))
        is_note = linked or "footnote" in kinds_of(sup)
        shown = "" if is_note else raised_text(mark, before, sup.tail or "", notes)
        if shown == mark and not is_note:
            continue
        if shown:
            sup.clear(keep_tail=True)
            sup.text = shown
        else:
            sup.drop_tree()


def _text_before(element: HtmlElement) -> str:
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return (previous.tail or previous.text_content())[-20:]
    if parent.text or parent.tag in BLOCKS:
        return (parent.text or "")[-20:]
    return _text_before(parent)


def _mend_quotes(body: HtmlElement) -> None:
    """Browsers draw the marks of `<q>` themselves, and many sites make quotes out of `<div>`."""
    for quote in list(body.iter("q")):
        if not text_of(quote).startswith(tuple('"“‘«„')):
            quote.text = "“" + (quote.text or "")
            quote.tail = "”" + (quote.tail or "")
    for box in body.xpath("(.//div | .//aside | .//p | .//figure | .//section)[@class]"):
        if "quote" in kinds_of(box) and not box.xpath(".//blockquote | ancestor::blockquote"):
            box.tag = "blockquote"


def _lift_dates(body: HtmlElement) -> None:
    """A date line set at the start of the title's own element is no part of the title."""
    for title in body.iter("h1"):
        whole = text_of(title)
        for inner in title.iterdescendants():
            words = text_of(inner)
            if "byline" in kinds_of(inner) and words != whole and whole.startswith(words):
                line = title.makeelement("p", {"class": "date"})
                line.text = words
                title.addprevious(line)
                inner.drop_tree()
                break
