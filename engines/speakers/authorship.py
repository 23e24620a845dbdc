"""Who runs a page, and who wrote it."""

import re
from urllib.parse import urlsplit

from engines.speakers.cast import Cast, names_subject
from engines.speakers.names import mask, mentions, rule
from method.subjects import Profile, Relation
from sources.pages import Block, Page, Role

_EDGE = 5  # blocks at either end of a page in which a note about its author may stand


def relation_of(page: Page, subject: Profile) -> Relation:
    """How a page stands to the subject, by its host, its site's name and its byline."""
    by_host = subject.relation_of(page.host)
    if by_host is Relation.OWN or page.url.startswith("file:"):
        return Relation.OWN
    credits = (page.site_name, page.author)
    names = {_slug(name) for name in subject.names} - {""}
    # On a code host or a blog platform, the account's name opens the path or the host name.
    accounts = [*urlsplit(page.url).path.split("/")[1:3], page.host.partition(".")[0]]
    if page.host.count(".") < 2:
        accounts.pop()
    if names & set(map(_slug, credits)) and names & set(map(_slug, accounts)):
        return Relation.OWN
    if any(_credits_subject(credit, subject) for credit in credits):
        return Relation.AFFILIATED
    return by_host


def is_guest_post(cast: Cast) -> bool:
    """Whether a page on the subject's site says that someone from outside wrote it."""
    page = cast.page
    edges = [*page.blocks[:_EDGE], *page.blocks[-2:]]
    labels = [page.title, page.author, *map(page.text_of, page.blocks[:3])]
    if (
        any(map(rule("guest_label").match, labels))
        or rule("guest_address").search(page.url)
        or any(rule("guest_notice").search(cast.text_of(block)) for block in edges)
    ):
        return True
    if names_subject(mask(page.author, cast.subject)):
        return False
    notes = (cast.text_of(block) for block in edges if block.role is not Role.BYLINE)
    return _byline_names_employer(page.author) or any(_is_outside_author(cast, n) for n in notes)


def partners_blocks(cast: Cast) -> set[Block]:
    """A joint release ends with an "About" section for each party, in that party's own words."""
    sections: dict[bool, set[Block]] = {True: set(), False: set()}
    is_ours = None
    for block in cast.page.blocks:
        text = cast.page.text_of(block)
        if about := rule("about_a_party").fullmatch(text):
            is_ours = bool(mentions(cast.subject).search(about["party"]))
        elif block.role is Role.HEADING:
            is_ours = None
        if is_ours is not None:
            sections[is_ours].add(block)
    return sections[False] if sections[True] and cast.at_home else set()


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold().removeprefix("the "))


def _credits_subject(credit: str, subject: Profile) -> bool:
    if not mentions(subject).search(credit):
        return False
    whole = mentions(subject).sub(lambda found: "\ue000" * len(found[0]), credit)
    if rule("own_site").fullmatch(whole):
        return True
    masked = mask(credit, subject)
    names = rule("name").finditer(masked)
    return any(" " in name[0] and rule("ours_after").match(masked, name.end()) for name in names)


def _byline_names_employer(byline: str) -> bool:
    """As in "Ann Lee, Borealis", but not "Ann Lee, Tom Berg" or "Ann Lee, Head of Design"."""
    author = rule("name").match(byline)
    if not author or " " not in author[0] or "on behalf of" in byline:
        return False
    rest = byline[author.end() :]
    for part in re.split(r",| and | & |[()]", rest):
        post = rule("post").match(part := part.strip())
        employer = re.search(r"(?:^| )(?:at|from|of the) (?:the )?[A-Z]", part)
        if employer or (not post and _is_organisation(part, rest)):
            return True
    return False


def _is_organisation(part: str, rest: str) -> bool:
    if not part[:1].isupper() or rule("job").search(part) or rule("department").match(part):
        return False
    if rule("organisation_word").match(part.split()[-1]):
        return True
    is_listed = re.search(rf"(?:and|&) {re.escape(part)}", rest)
    follows_post = rule("job").search(rest.partition(part)[0])
    return not is_listed and (bool(follows_post) or (" " not in part and len(part) > 3))


def _is_outside_author(cast: Cast, text: str) -> bool:
    """As in "Ann Lee is an engineer at Borealis.", where Ann Lee has the byline."""
    if " " not in cast.author.name or not text.startswith(f"{cast.author.name} is "):
        return False
    first = text[len(cast.author.name) :].partition(". ")[0]
    return not names_subject(first) and bool(re.search(r" (?:at|of|with) (?:the )?[A-Z]", first))
