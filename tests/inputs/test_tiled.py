"""Maps of the Tiled editor."""
import base64
import gzip
import json
import struct
import zlib
from xml.etree import ElementTree

import numpy
import pytest

# One tile for each of the four flags.
TILES = [0, 0x80000002, 0x40000001, 0x20000002, 0x10000003, 0]
TERRAIN = "terrain: {0: 1, 1: blocked, 2: 2, 3: 3}"
GRID = [[1, 2, 0], [2, 3, 1]]
PACKERS = {
    "": bytes, "zlib": zlib.compress, "gzip": gzip.compress,
    # A frame with one stored block.
    "zstd": lambda data: b"\x28\xb5\x2f\xfd\x20" + struct.pack("<BHx", len(data), len(data) * 8 + 1) + data,
}


def packed(compression, tiles=TILES):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def listed(tiles=TILES):
    return f'<data encoding="csv">\n{", ".join(map(str, tiles))}\n</data>'


def layer(data, name="walls"):
    return f'<layer name="{name}"><properties><property name="a">b</property></properties>{data}</layer>'


def tmx(body, attributes='orientation="orthogonal"'):
    tileset = '<tileset><image><data encoding="base64">AAAA</data></image><tile id="0"/></tileset>'
    return f'<map {attributes} width="3" height="2">{tileset}\n{body}</map>'


def tmj(*layers, **keys):
    return json.dumps({"height": 2, "layers": layers, "orientation": "orthogonal", "tilewidth": 8, "width": 3,
                       **keys})


def json_layer(**keys):
    return {"height": 2, "name": "walls", "type": "tilelayer", "width": 3, "x": 0, "y": 0, **keys}


@pytest.mark.parametrize("compression", PACKERS)
def test_every_compression(read, compression):
    data = f'<data encoding="base64" compression="{compression}">\n  {packed(compression)}\n</data>'
    assert read("a.tmx", tmx(layer(data)), TERRAIN) == GRID
    assert read("a.tmj",
                tmj(json_layer(data=packed(compression), encoding="base64", compression=compression)),
                TERRAIN) == GRID


def test_tiles_as_text_and_as_elements(read):
    elements = "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in TILES)
    assert read("a.tmx", tmx(layer(listed()), 'orientation="isometric"'), TERRAIN) == GRID
    assert read("a.tmx", tmx(layer(f"<data>{elements}</data>")), TERRAIN) == GRID
    assert read("a.json", tmj(json_layer(data=TILES)), TERRAIN) == GRID


def test_a_layer_is_chosen_by_name_or_by_path(read, file_refusal):
    files = {"a.tmx": tmx(f'<group name="up">{layer(listed())}</group><objectgroup name="things"/>'
                          f'<group name="down">{layer(listed([0] * 6))}{layer(listed(), "last")}</group>'),
             "a.tmj": tmj({"layers": [json_layer(data=TILES)], "name": "up", "type": "group"},
                          {"name": "things", "type": "objectgroup", "objects": [], "x": 0},
                          {"layers": [json_layer(data=[0] * 6), json_layer(data=TILES, name="last")],
                           "name": "down", "type": "group"})}
    for name, text in files.items():
        assert "'up/walls', 'down/walls', 'down/last'" in file_refusal(name, text, TERRAIN)
        assert "more than one" in file_refusal(name, text, TERRAIN, "layer: walls")
        assert "no tile layer is named 'things'" in file_refusal(name, text, TERRAIN, "layer: things")
        assert read(name, text, TERRAIN, "layer: up/walls") == read(name, text, TERRAIN,
                                                                    "layer: last") == GRID


@pytest.mark.parametrize("axis, index, moves", [
    ("y", "odd", "hex-odd-r"), ("y", "even", "hex-even-r"), ("x", "odd", "hex-odd-q"),
    ("x", "even", "hex-even-q")])
def test_a_hexagonal_map_sets_the_moves(read, file_refusal, axis, index, moves):
    text = tmx(layer(listed()), f'orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}"')
    assert read("a.tmx", text, TERRAIN) == GRID and read.message["moves"] == moves and moves in read.output
    assert moves in file_refusal("a.tmx", text, TERRAIN, "moves: 8")


def test_an_infinite_map_spans_its_chunks(read):
    chunks = [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [2, 1]},
              {"x": 0, "y": 1, "width": 2, "height": 1, "data": [3, 1]}]
    element = '<chunk x="{x}" y="{y}" width="2" height="1">{data[0]},{data[1]}</chunk>'
    elements = "".join(element.format(**chunk) for chunk in chunks)
    text = tmx(layer(f'<data encoding="csv">{elements}</data>'), 'orientation="orthogonal" infinite="1"')
    for name, content in ("a.tmx", text), ("a.tmj", tmj(json_layer(chunks=chunks), infinite=True)):
        assert read(name, content, TERRAIN) == [[2, 0, 1, 1], [1, 1, 3, 0]]
        assert "cell [0, 0] is Tiled's [-2, 0]" in read.output


def in_base64(text, compression):
    return tmx(layer(f'<data encoding="base64" compression="{compression}">{text}</data>'))


@pytest.mark.parametrize("name, text, words", [
    ("a.tmx", tmx(layer(listed()), 'orientation="staggered"'), "staggered isometric"),
    ("a.tmx", tmx(layer(listed(TILES[:5]))), "a.tmx:2: the layer 'walls' has 5 tiles"),
    ("a.tmx", tmx(layer(listed([*TILES[:5], "1.5"]))), "'1.5' is not a tile's id"),
    ("a.tmx", tmx(layer("")), "has no data"),
    ("a.tmx", in_base64(packed("zlib", [0] * 1_000_000), "zlib"), "too many tiles"),
    ("a.tmx", in_base64(packed("zlib")[:-8], "zlib"), "cut short"),
    ("a.tmx", in_base64(packed("zstd")[:-8], "zstd"), "cut short"),
    ("a.tmx", in_base64("AA*A", ""), "not base64"),
    ("a.tmx", in_base64("AAAA", "lzma"), "'lzma'"),
    ("a.tmx", tmx(layer(listed()))[:-3], "cut short"),
    ("a.tmx", tmx(layer(listed())).replace('"3"', '"90000"'), "limit"),
    ("a.tmx", '<!DOCTYPE map [<!ENTITY a "0,0">]>' + tmx(layer(listed())), "entities"),
    ("a.tmx", tmx("<group>" * 100), "levels of nesting"),
    ("a.tmx", "<tileset/>", "not a Tiled map"),
    ("a.tmj", tmj(json_layer(data=TILES))[:-20], "not a whole Tiled map"),
    ("a.tmj", tmj(json_layer(data=TILES, width=2, height=3)), "not the size of the map"),
], ids=lambda value: value[:30])
def test_what_cannot_be_read_rightly_is_refused(file_refusal, name, text, words):
    assert words in file_refusal(name, text, TERRAIN)


@pytest.mark.parametrize("name", ["desert", "sewers", "hexagonal-mini"])
def test_tileds_examples_equal_an_independent_reading(read, answers, public_data, name):
    file = public_data / f"tiled/{name}.tmx"
    for element in ElementTree.parse(file).iter("layer"):
        tiles = numpy.frombuffer(zlib.decompress(base64.b64decode(element.find("data").text)),
                                 "<u4") & 0xfffffff
        keys = f"cells: weights, layer: {element.get('name')}"
        assert read(file, None, keys) == tiles.reshape(-1, int(element.get("width"))).tolist()
        assert {row["status"]
                for row in answers(f"{{map: '{file}', {keys}, random: {{count: 20}}}}")} == {"optimal"}


def test_the_question_of_meanings_lists_the_commonest_tiles_first(file_refusal):
    message = file_refusal("a.tmx", tmx(layer(listed([7, 30, 30, 0, 30, 7]))))
    assert "tile ids are 30 (3 cells), 7 (2 cells), 0 (1 cell)" in message
