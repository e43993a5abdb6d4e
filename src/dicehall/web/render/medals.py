"""A medal in SVG."""

from markupsafe import Markup

from dicehall.caches import remembered
from dicehall.engine.display.views import Medal
from dicehall.hall.campaigns.medals import HEIGHT, WIDTH, patches

_POLYGON = Markup('<polygon points="{}" fill="{}"/>')
_MEDAL = Markup('<svg class="medal" viewBox="0 0 {} {}" aria-hidden="true">{}</svg>')


@remembered(2, len)
def drawn_medal(medal: Medal) -> Markup:
    polygons = (
        _POLYGON.format(" ".join(f"{x:.1f},{y:.1f}" for x, y in patch.points), patch.colour)
        for patch in patches(medal)
    )
    return _MEDAL.format(WIDTH, HEIGHT, Markup().join(polygons))
