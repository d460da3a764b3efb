"""CSV that opens properly in a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from game.clock import as_datetime

Cell = str | int | float | None

_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MISTAKABLE = re.compile(
    rf"[=+\-@%|#'\"($£€.,\d]|(true|false)$|({_MONTHS})[a-z]*[ ./-]*\d+$", re.IGNORECASE
)


def csv_download(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[Cell]]
) -> HttpResponse:
    """Put people's text in the first column.

    A spreadsheet that expects semicolons honours the quotes only there.
    """
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response["Cache-Control"] = "no-store"
    # Without the mark, Excel reads UTF-8 in the computer's own code page.
    response.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(rows)
    return response


def in_utc(instant: int) -> str:
    """In the one form that every spreadsheet reads as a date."""
    return f"{as_datetime(instant):%Y-%m-%d %H:%M:%S}"


def as_text(text: str) -> str:
    """Keep a spreadsheet from taking a name for a formula, a number, a date or a truth value.

    >>> [as_text(each) for each in ("=1+1", "007", "May 4", "true", "Ada", "R2D2", "🐢")]
    ["'=1+1", "'007", "'May 4", "'true", 'Ada', 'R2D2', '🐢']
    """
    return f"'{text}" if _MISTAKABLE.match(unicodedata.normalize("NFKC", text)) else text
