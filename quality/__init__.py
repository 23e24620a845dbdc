"""How the method is explained, measured against labels, and watched as it runs."""
