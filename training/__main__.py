import argparse
from functools import partial

from engines.local.readers import CLOSE, PLANS, QUICK, STATEMENTS
from training.fitting import Recipe, Round, fit
from training.passes import facts, plain, plans, readings, searches, statements

RECIPES = {
    "statements": Recipe(STATEMENTS, [Round(statements, 4, 2e-3)], rank=16),
    "plans": Recipe(PLANS, [Round(plans, 2, 1.2e-3)], rank=16, first_layer=5),
    "quick": Recipe(
        QUICK, [Round(readings, 3, 2e-3), Round(partial(plain, searched=0.8), 1, 1.5e-3)], rank=32
    ),
    "close": Recipe(
        CLOSE,
        [
            Round(readings, 2, 1e-3),
            Round(searches, 2, 8e-4, is_averaged=True),
            Round(partial(plain, searched=0.22), 1, 5e-4),
            Round(facts, 1, 4e-4),
        ],
        rank=16,
        first_layer=4,
    ),
}

parser = argparse.ArgumentParser(prog="python -m training", description="Refit the readers.")
parser.add_argument("--only", choices=RECIPES)
options = parser.parse_args()
for name in [options.only] if options.only else RECIPES:
    fit(RECIPES[name])
