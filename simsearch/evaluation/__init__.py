"""Measuring suggestions and checkers, and making test data for them."""
