from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse


def refuse_nul_in_address(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. Nothing has a NUL in its name, and PostgreSQL fails when asked to look."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # The game's own pages check their parameters. The admin's filters do not.
        filters = request.META.get("QUERY_STRING", "") if request.path.startswith("/admin/") else ""
        if "\0" in request.path or "%00" in filters:
            raise Http404
        return get_response(request)

    return middleware
