"""How the method is explained and measured."""
