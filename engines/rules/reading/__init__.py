"""Finding a subject's statements, and taking each claim apart into what must be looked for."""
