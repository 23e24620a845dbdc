"""What the timer does for published claims: checking them once due, and rereading their pages."""
