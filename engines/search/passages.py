"""Making a sentence that a search found into a passage that can be read away from its page."""

from engines.interface import Passage
from engines.origins import origin_of
from engines.search.index import Hit
from engines.speakers import relation_of
from method.evidence import Stance
from method.subjects import Profile


def passage_of(hit: Hit, subject: Profile) -> Passage:
    page, sentence = hit.page, hit.sentence
    relation = relation_of(page, subject)
    context = dict.fromkeys((page.title, *sentence.block.headings[-1:], sentence.block.lead_in))
    return Passage(
        url=page.url,
        title=page.title,
        published=page.published,
        quote=sentence.text,
        start=sentence.start,
        context=" › ".join(filter(None, context)),
        dated=sentence.dated,
        relation=relation,
        origin=origin_of(page, relation, subject),
        stance=Stance.NO_DATA,
        language=page.language,
    )
