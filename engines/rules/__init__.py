"""What plain code can read in a sentence. Both engines use it, and it loads no model."""
