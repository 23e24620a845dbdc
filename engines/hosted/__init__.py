"""The engine that asks language models, through litellm. It never imports torch."""
