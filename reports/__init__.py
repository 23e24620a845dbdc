"""Reports and their editions, and the jobs and steps that make them."""
