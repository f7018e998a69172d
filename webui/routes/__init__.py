"""One blueprint per concern. docs/routes.md describes every route."""
