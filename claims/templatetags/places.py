"""Where in a PDF or a recording a quote stands."""

from django import template
from django.utils.html import format_html

from claims.models import Claim, Evidence, Mention
from claims.templatetags.quoting import is_openable
from sources.pages import Medium

register = template.Library()


@register.simple_tag
def place(quoted: Claim | Evidence | Mention) -> str:
    document = quoted.document
    if not (words := str(document.place_of(quoted.start))):
        return ""
    shown, link = words.capitalize(), document.link_to(quoted.start)
    if is_openable(link):
        shown = format_html('<a href="{}" rel="nofollow noopener">{}</a>', link, shown)
    mark = " of a machine transcript" if document.medium == Medium.TRANSCRIPT else ""
    return format_html("<span>{}{}</span>", shown, mark)
