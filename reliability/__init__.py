"""Running the site: settings, addresses, the command, the server, the timer and their care."""
