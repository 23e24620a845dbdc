"""Reading what passages show, and weighing that into votes."""
