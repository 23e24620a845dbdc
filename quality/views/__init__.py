"""The pages, and the route for partners."""
