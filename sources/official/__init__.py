"""Official data sets, read from their files into rows. docs/records.md gives the layouts."""
