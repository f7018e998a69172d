"""The JSON that the page draws. docs/routes.md describes it."""

Json = dict[str, object]
