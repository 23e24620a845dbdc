"""Official data that comes by download or upload. It is here as the work needs jobs."""
