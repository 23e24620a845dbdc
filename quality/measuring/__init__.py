"""Verdicts against labels, as pure functions. docs/calibration.md defines each figure."""
