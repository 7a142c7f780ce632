"""Images, sounds and Tiled maps for the tests of art, made from a seed."""
import io
import random
import wave

from harness import need

Image = need("PIL.Image")


def png(picture, **options):
    out = io.BytesIO()
    picture.save(out, "PNG", **options)
    return out.getvalue()


def plain(colour, size=(16, 16)):
    return png(Image.new("RGBA", size, colour))


def noise(size, seed=1, mode="RGB"):
    """No two tiles of it are alike, however they are turned, and it does not compress."""
    return Image.frombytes(mode, size, random.Random(seed).randbytes(size[0] * size[1] * len(mode)))


def wav(frames, rate=22050, width=2, channels=1):
    out = io.BytesIO()
    with wave.open(out, "wb") as sound:
        sound.setparams((channels, width, rate, 0, "NONE", ""))
        sound.writeframes(frames)
    return out.getvalue()


def attributes(values):
    return "".join(f' {key}="{value}"' for key, value in values.items())


def switch(name, value):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def tileset(first, image, size=(16, 16), inside="", trans=None, **more):
    key = f' trans="{trans}"' if trans else ""
    head = attributes({"firstgid": first, "tilewidth": size[0], "tileheight": size[1], **more})
    return f'<tileset name="set{first}"{head}>{inside}<image source="{image}"{key}/></tileset>'


def layer(gids, size=(4, 3), inside="", **more):
    gids = [*gids, *[0] * (size[0] * size[1] - len(gids))]
    head = attributes({"name": "layer", "width": size[0], "height": size[1], **more})
    return f'<layer{head}>{inside}<data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def objects(*items, **more):
    rows = "".join(f"<object{attributes(item)}/>" for item in items)
    return f"<objectgroup{attributes(more)}>{rows}</objectgroup>"


def image_layer(image, **more):
    return f'<imagelayer{attributes(more)}><image source="{image}"/></imagelayer>'


def tmx(*parts, size=(4, 3), tile=(16, 16), **more):
    head = dict(width=size[0], height=size[1], tilewidth=tile[0], tileheight=tile[1], **more)
    return f'<map version="1.8" orientation="orthogonal"{attributes(head)}>{"".join(parts)}</map>'
