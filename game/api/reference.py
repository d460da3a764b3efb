"""The page at /api/v1/docs."""

from ninja.openapi.docs import Swagger

DESCRIPTION = """
Identity is the session cookie. Calls that change data also send the `csrftoken` cookie's value as
`X-CSRFToken`; `solve` and `verify` need neither. An error is a 4xx with `{"code", "message"}`.

## Calls
"""


class ReferencePage(Swagger):
    """Swagger UI from django-ninja's own static files, inside the site's frame."""

    template = "api/docs.html"

    def __init__(self) -> None:
        # Each call shows its own schemas, and a link inside its button confuses screen readers.
        super().__init__({"defaultModelsExpandDepth": -1, "deepLinking": False})
