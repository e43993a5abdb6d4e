"""Where a ready adventure's passages lead."""

from dicehall.kit.adventure.gamebook import RoadKind
from dicehall.kit.adventure.routes import reach


def roads(book, without=None):
    return {
        passage.id: {road.target for road in book.roads_from(passage) if road.kind is not without}
        for passage in book.passages
    }


def only_by_failing(book):
    return roads(book).keys() - reach([book.first], roads(book, without=RoadKind.FAILURE))
