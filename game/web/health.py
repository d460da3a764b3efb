from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from game import models


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        models.Room.objects.exists()
    except DatabaseError:
        message = "The database is unreachable, or has not been migrated.\n"
        return HttpResponse(message, content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
