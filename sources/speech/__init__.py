"""Subtitles, YouTube's captions and recordings, read into pages that know their times."""
