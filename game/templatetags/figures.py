"""Times and dates as the pages write them."""

from datetime import datetime

from django import template
from django.contrib.humanize.templatetags import humanize

from game import clock
from game.engine.modes import MODES
from game.store.leaderboards import DAILY, TRAINING

register = template.Library()


@register.filter
def duration(time_ms: int) -> str:
    """
    >>> duration(4_567), duration(61_000)
    ('4.56 s', '1:01.00')
    """
    minutes, hundredths = divmod(time_ms // 10, 6_000)
    seconds, hundredths = divmod(hundredths, 100)
    return f"{minutes}:{seconds:02}.{hundredths:02}" if minutes else f"{seconds}.{hundredths:02} s"


register.filter(humanize.ordinal)


@register.filter
def moment(instant: int) -> datetime:
    return clock.as_datetime(instant)


@register.filter
def mode_title(key: str) -> str:
    return MODES[key].title if key in MODES else {DAILY: "Daily puzzle", TRAINING: "Training"}[key]
