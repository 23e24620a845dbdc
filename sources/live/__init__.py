"""The live web: where to look for a subject's words, and for evidence about them."""
