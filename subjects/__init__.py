"""Who is covered: names, domains, scope and consent."""
