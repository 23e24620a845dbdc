"""Whisper, here or hosted, behind `sources.speech.hearing.Listener`."""
