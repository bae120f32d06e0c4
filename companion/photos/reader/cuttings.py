"""The small pictures that stand in for a photo once it has been read."""

from io import BytesIO

from PIL import Image, ImageOps

from companion.photos.reader.results import Reading, Sighting

_PREVIEW_SIZE = 1000, 1000
_CARD_SIZE = 245, 337  # as the catalogue's pictures
_OVERSAMPLING = 3  # a transform does not smooth what it shrinks


def reading_of(photo: Image.Image, sightings: tuple[Sighting, ...]) -> Reading:
    preview = photo.copy()
    preview.thumbnail(_PREVIEW_SIZE)
    return Reading(
        preview=_jpeg(preview),
        size=preview.size,
        sightings=sightings,
        cuttings=tuple(_jpeg(_cut_out(photo, each)) for each in sightings),
        middle=_jpeg(ImageOps.fit(preview, _CARD_SIZE)),
    )


def _cut_out(photo: Image.Image, card: Sighting) -> Image.Image:
    first, *others = ((x * photo.width, y * photo.height) for x, y in card.corners)
    anticlockwise = [value for corner in (first, *reversed(others)) for value in corner]
    size = _CARD_SIZE[0] * _OVERSAMPLING, _CARD_SIZE[1] * _OVERSAMPLING
    upright = photo.transform(size, Image.Transform.QUAD, anticlockwise, fillcolor="white")
    return upright.reduce(_OVERSAMPLING)


def _jpeg(picture: Image.Image) -> bytes:
    picture.info.clear()  # a phone notes where the photo was taken
    picture.save(saved := BytesIO(), "JPEG", quality=82)
    return saved.getvalue()
