"""Stand-ins for the fitted readers, scripted in the notation of training/examples/README.md.

A line's label may be followed by how sure the reader is: "new 0.6 | The depot is open."
"""

from engines.local.readers import CLOSE, STATEMENTS, Answer
from training.corpus import parse

_SURE = "0.95"


def marked(line):
    """A line's sentence, and the answer of a reader that gives it that label and those marks."""
    example = parse(line)
    label, sureness, *_ = (*example.label.split(), _SURE)
    design = STATEMENTS if label in STATEMENTS.labels else CLOSE
    labels = _shares(design.labels, label, float(sureness))
    tokens = [(a, b, _shares(design.marks, mark, float(sureness))) for a, b, mark in example.marks]
    return example.text.sentence, Answer(labels, tuple(tokens))


def _shares(names, chosen, sureness):
    return dict.fromkeys(names, 0.0) | {names[0]: 1 - sureness} | {chosen: sureness}


class ScriptedReader:
    """It sees nothing in a sentence that is not in its script."""

    def __init__(self, design, *lines):
        self._script = dict(map(marked, lines))
        _, self._nothing = marked(f"{design.labels[0]} | ")

    def read(self, texts):
        return [self._script.get(text.sentence, self._nothing) for text in texts]


class ScriptedInference:
    def __init__(self, entailment=0.0, contradiction=0.0):
        self._entailment, self._contradiction = entailment, contradiction

    def entailment(self, pairs):
        return [self._entailment] * len(pairs)

    def contradiction(self, pairs):
        return [self._contradiction] * len(pairs)
