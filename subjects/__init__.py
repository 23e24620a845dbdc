"""Who is covered: names, domains, scope and consent.

As the lowest Django app, it also holds `changes` and `admin_links`, which serve every table.
"""
