"""A visitor's own document, checked in private: the form, the result and its expiry."""
