"""The site watching itself: drift, bias, the self-audit and cost, from what is stored."""
