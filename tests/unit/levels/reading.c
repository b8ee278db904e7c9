// Reading and drawing Tiled's maps.
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>

#include "tests/unit/levels/maps.h"

#define TWO_BY_TWO "width='2' height='2' tilewidth='2' tileheight='2'"
#define LAYER(data) "<layer name='a' width='2' height='2'>" data "</layer>"
#define ONE_RED LAYER("<data encoding='csv'>2,0,0,0</data>")
#define JSON_TILES "\"tilewidth\":2,\"tileheight\":2,\"image\":\"tiles.bmp\""

// Each is of the cells 1, 0, 1 flipped, and 3.
static const char *const PACKED[][2] = {{"", "AQAAAAAAAAABAACAAwAAAA=="},
                                        {"zlib", "eJxjZIAARgaGBmYgDQACtACG"},
                                        {"gzip", "H4sIAAAAAAACA2NkgABGBoYGZiANACbFKi0QAAAA"},
                                        {"zstd", "KLUv/SAQgQAAAQAAAAAAAAABAACAAwAAAA=="}};

static void assert_sample(int32_t map) {
    Cls();
    DrawTileMap(map, 0, "");
    ASSERT_PICTURE("rg.. b#.. grgg #bgg");
    ASSERT(GetTile(map, "A", 0, 1) == 1 && GetTile(map, "", 1, 1) == 3 && GetTile(map, "a", 2, 0) == 0);
    ASSERT(TileMapWidth(map) == 2 && TileMapCellHeight(map) == 2);
    FreeTileMap(map);
}

static int32_t load_json(const char *tileset, const char *data) {
    return LoadTileMap(save_text(
        "map.tmj", test_format("\xEF\xBB\xBF{\"orientation\":\"orthogonal\",\"width\":2,\"height\":2,\"tilewidth\":2,"
                               "\"tileheight\":2,\r\n\"layers\":[{\"type\":\"tilelayer\",\"name\":\"a\",\"width\":2,"
                               "\"height\":2,%s}],\"tilesets\":[{\"firstgid\":1,%s}]}",
                               data, tileset)));
}

TEST(every_encoding_and_kind_of_tileset_gives_the_same_map) {
    maps_begin(4, 4);
    save_text(
        "set.tsx",
        "<tileset tilewidth='2' tileheight='2'><image source='TILES.bmp'/><wangsets><tile/></wangsets></tileset>");
    save_text("set.tsj", "{\"type\":\"tileset\"," JSON_TILES "}");
    assert_sample(load_map(TWO_BY_TWO, SMALL_TILES LAYER("<data encoding='csv'>\r\n1,0,\r\n2147483649,3\r\n</data>")));
    assert_sample(
        load_map(TWO_BY_TWO, "<tileset firstgid='1' source='set.tsj'/>" LAYER(
                                 "<data><tile gid='1'/> <tile/><tile gid='2147483649'/><tile gid='3'/></data>")));
    assert_sample(load_json("\"source\":\"set.tsx\"", "\"data\":[1,0,2147483649,3]"));
    for (int32_t i = 0; i < COUNT_OF(PACKED); i++) {
        assert_sample(load_map(TWO_BY_TWO,
                               test_format(SMALL_TILES LAYER("<data encoding='base64' compression='%s'>\n %s\n</data>"),
                                           PACKED[i][0], PACKED[i][1])));
        assert_sample(
            load_json(JSON_TILES, test_format("\"encoding\":\"base64\",\"compression\":\"%s\",\"data\":\"%s\"",
                                              PACKED[i][0], PACKED[i][1])));
    }
}

static int32_t json_blocks_left;

static void *allocate_for_json(size_t size) {
    if (json_blocks_left-- > 0)
        return malloc(size);
    errno = ENOMEM;
    return NULL;
}

TEST(a_json_layer_takes_no_block_for_each_cell_and_a_lack_of_memory_is_not_damage) {
    maps_begin(4, 4);
    const char *cells = "1";
    for (int32_t i = 0; i < 12; i++)
        cells = test_format("%s,\n %s", cells, cells);
    const char *path = save_text(
        "map.tmj", test_format("{\"orientation\":\"orthogonal\",\"width\":64,\"height\":64,\"tilewidth\":2,"
                               "\"tileheight\":2,\"layers\":[{\"type\":\"tilelayer\",\"width\":64,\"height\":64,"
                               "\"data\" : [%s]}],\"tilesets\":[{\"firstgid\":1," JSON_TILES "}]}",
                               cells));
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_json, free});
    json_blocks_left = 100;
    int32_t map = LoadTileMap(path);
    ck_assert_int_eq(GetTile(map, "", 63, 63), 1);
    FreeTileMap(map);
    json_blocks_left = 5;
    PhysicsErrorMode(2);
    ASSERT(!LoadTileMap(path));
    ASSERT_CONTAINS(PhysicsError(), "memory");
    cJSON_InitHooks(NULL);
}

TEST(the_eight_flips_are_tileds) {
    maps_begin(16, 2);
    const char *cells = "1";
    for (uint32_t flips = 1; flips < 8; flips++)
        cells = test_format("%s,%u", cells, flips << 29 | 1);
    DrawTileMap(
        load_map("width='8' height='1' tilewidth='2' tileheight='2'",
                 test_format(SMALL_TILES "<layer width='8' height='1'><data encoding='csv'>%s</data></layer>", cells)),
        0, "");
    ASSERT_PICTURE("rgrbb#g#grbr#b#g b#g#rgrb#b#ggrbr");
}

TEST(groups_pass_on_their_offsets_tints_and_visibility) {
    maps_begin(4, 2);
    int32_t map = load_map(TWO_BY_TWO " backgroundcolor='#0000ff'",
                           SMALL_TILES "<group name='g' offsetx='1' opacity='0.2'><group offsetx='1'>" ONE_RED
                                       "</group></group><group name='h' visible='0'>" ONE_RED "</group>");
    DrawTileMap(map, 0, "");
    ASSERT(color_at(1, 0, 0) == BLUE && color_at(2, 0, 0) == 0x3300CC);
    Cls();
    DrawTileMap(map, 0, "H");
    ASSERT_PICTURE("rr.. rr..");
}

TEST(an_infinite_map_keeps_tileds_coordinates_and_grows) {
    maps_begin(4, 2);
    int32_t world = CreatePhysicsWorld2D(2, 0, 0);
    int32_t map =
        load_map(TWO_BY_TWO " infinite='1'",
                 SMALL_TILES LAYER("<data encoding='csv'><chunk x='-18' y='-1' width='2' height='1'>2,3</chunk><chunk "
                                   "x='40' y='7' width='1' height='1'>4</chunk></data>"));
    ASSERT(TileMapLeft(map) == -18 && TileMapTop(map) == -1 && TileMapWidth(map) == 59 && TileMapHeight(map) == 9);
    SetTile(map, "", -19, -1, 4);
    PhysicsWorldView(world, -37, -2, 1);
    DrawTileMap(map, world, "");
    ASSERT_PICTURE("brrg brrg");
}

TEST(tiles_are_animated_and_pictures_repeat_with_parallax) {
    maps_begin(4, 2);
    int32_t world = CreatePhysicsWorld2D(2, 0, 0);
    int32_t map = load_map(
        TWO_BY_TWO " parallaxoriginx='2'",
        "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tiles.bmp'/><tile id='1'><animation><frame "
        "tileid='2' duration='10'/><frame tileid='3' duration='10'/></animation></tile></tileset>" ONE_RED
        "<imagelayer name='sky' parallaxx='0.5' repeatx='1'><image source='tiles.bmp'/></imagelayer>");
    DrawTileMap(map, 0, "a");
    ASSERT_PICTURE("gg.. gg..");
    Flip(false);
    DrawTileMap(map, 0, "a");
    ASSERT_PICTURE("bb.. bb..");
    PhysicsWorldView(world, 28, 0, 1);
    DrawTileMap(map, world, "sky");
    ASSERT_PICTURE("bbrg bbb#");
}

TEST_EACH(no_seam_shows_at_any_scroll_or_zoom_even_in_a_see_through_layer, 2) {
    maps_begin(20, 20);
    int32_t world = CreatePhysicsWorld2D(2, 0, 0);
    int32_t map = load_map("infinite='1' tilewidth='2' tileheight='2'", SMALL_TILES "<layer opacity='0.2'/>");
    TestRandom random = {5};
    for (int32_t i = 0; i < 40 * 40; i++)
        SetTile(map, "", i % 40, i / 40, 3);
    PhysicsWorldSmoothImages(world, _i);
    for (int32_t round = 0; round < 200; round++) {
        float scroll = round % 2 ? (float)round / 8 : test_random_float(&random, 0, 30);
        PhysicsWorldView(world, scroll, scroll, round % 3 ? test_random_float(&random, 0.5f, 4) : 1);
        Cls();
        DrawTileMap(map, world, "");
        for (int32_t i = 0; i < 20 * 20; i++)
            ASSERT_THAT(color_at(i % 20, i / 20, 0) == 0x003300, "round %d", round);
    }
}

TEST(objects_take_what_they_lack_from_their_templates_and_tiles) {
    maps_begin(6, 4);
    save_text("set.tsx", "<tileset tilewidth='2' tileheight='2'><image source='tiles.bmp'/><tile id='1' "
                         "type='gem'><properties><property name='worth' value='5'/></properties></tile></tileset>");
    save_text("gem.tx", "<template><tileset firstgid='1' source='set.tsx'/><object name='ruby' gid='2' width='4' "
                        "height='2'><properties><property name='a' value='1'/><property name='b' "
                        "value='2'/></properties></object></template>");
    int32_t map =
        load_map(TWO_BY_TWO, SMALL_TILES
                 "<tileset firstgid='5' source='set.tsx'/><objectgroup name='things' offsetx='1'><object "
                 "template='gem.tx' x='0' y='3'><properties><property name='b'>two\nlines</property><property "
                 "name='hurt' type='class'><properties><property name='fire' "
                 "value='7'/></properties></property></properties></object><object name='caf\xC3\xA9' class='door' "
                 "x='1.5' y='2' rotation='90'><point/></object></objectgroup>");
    DrawTileMap(map, 0, "");
    ASSERT_PICTURE("...... .rrrr. .rrrr. ......");
    ASSERT(CountMapObjects(map) == 2 && MapObjectX(map, 1) == 1 && MapObjectY(map, 1) == 1 &&
           MapObjectWidth(map, 1) == 4);
    ASSERT_NEAR(MapObjectAngle(map, 2), PI_DOUBLE / 2, 1e-6);
    const char *const properties[][2] = {
        {"WORTH", "5"}, {"a", "1"}, {"b", "two\nlines"}, {"hurt.fire", "7"}, {"c", ""}};
    for (int32_t i = 0; i < COUNT_OF(properties); i++)
        ck_assert_str_eq(MapObjectProperty(map, 1, properties[i][0]), properties[i][1]);
    ck_assert_str_eq(MapObjectClass(map, 1), "gem");
    ck_assert_str_eq(MapObjectName(map, 1), "ruby");
    ck_assert_str_eq(MapObjectName(map, 2), "caf\xC3\xA9");
    ck_assert_str_eq(MapObjectLayer(map, 2), "things");
    map = load_json(JSON_TILES,
                    "\"data\":[0,0,0,0]},{\"type\":\"objectgroup\",\"objects\":[{\"properties\":[{\"name\":\"n\","
                    "\"value\":1.5},{\"name\":\"on\",\"value\":true},{\"name\":\"hurt\",\"value\":{\"fire\":7}}]}]");
    ck_assert_str_eq(MapObjectProperty(map, 1, "n"), "1.5");
    ck_assert_str_eq(MapObjectProperty(map, 1, "on"), "true");
    ck_assert_str_eq(MapObjectProperty(map, 1, "hurt.fire"), "7");
}

TEST(what_is_unsupported_damaged_or_too_large_is_refused_by_name) {
    static const char *const cases[][3] = {
        {TWO_BY_TWO, "<layer name='glow' mode='add'/>", "blend mode \"add\" on layer \"glow\""},
        {TWO_BY_TWO, LAYER("<data encoding='base64' compression='lzma'>AA</data>"), "compression \"lzma\""},
        {TWO_BY_TWO, LAYER("<data encoding='hex'>AA</data>"), "encoding \"hex\""},
        {TWO_BY_TWO, LAYER("<data encoding='csv'>0,0,0</data>"), "3 tiles in layer \"a\", where its size needs 4"},
        {TWO_BY_TWO, LAYER("<data encoding='csv'>0;0;0;0</data>"), "damaged tiles in layer \"a\""},
        {TWO_BY_TWO, LAYER("<data encoding='base64' compression='zlib'>eJxjZIAA</data>"), "damaged tiles"},
        {TWO_BY_TWO, "<tileset firstgid='1'><image format='png'><data>AA</data></image></tileset>", "embedded image"},
        {TWO_BY_TWO, "<tileset firstgid='1' source='lost.tsx'/>", "uses \"lost.tsx\", which does not exist"},
        {TWO_BY_TWO, "<tileset firstgid='1' source='map.tmx'/>", "holds a \"map\", not a tileset"},
        {TWO_BY_TWO, "<imagelayer><image source='lost.png'/></imagelayer>", "uses \"lost.png\", which does not"},
        {TWO_BY_TWO, "<objectgroup><object x='1,5'/></objectgroup>", "\"1,5\" for x"},
        {TWO_BY_TWO, "\n<layer>", "cut short at line 2"},
        {"width='9000' height='9000' tilewidth='2' tileheight='2'", "", "at most 33554432 cells"},
        {TWO_BY_TWO, "<layer width='9000' height='9000'/>", "more than 33554432 cells"}};
    maps_begin(4, 4);
    screen_test_expect_errors();
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT(!load_map(cases[i][0], cases[i][1]));
        ASSERT_REFUSED(cases[i][2]);
    }
    LoadTileMap(save_text("map.tmx", "<map orientation='isometric'/>"));
    ASSERT_REFUSED("is isometric, and only orthogonal");
    LoadTileMap(save_text("map.tmx", "<!DOCTYPE map [<!ENTITY a 'b'>]><map/>"));
    ASSERT_REFUSED("XML entities");
    int32_t sign = load_map(TWO_BY_TWO, "<objectgroup><object><text>Keep out</text></object></objectgroup>");
    ASSERT_REFUSED("has text objects, which DrawTileMap does not draw");
    ck_assert_str_eq(MapObjectProperty(sign, 1, "text"), "Keep out");
    int32_t map = load_map(TWO_BY_TWO, SMALL_TILES LAYER("<data encoding='csv'>2,9,0,0</data>"));
    ASSERT_REFUSED("tile 9 at 1, 0 of layer \"a\"");
    ASSERT(GetTile(map, "b", 0, 0) == 0);
    ASSERT_REFUSED("no tile layer \"b\"; it has \"a\"");
    SetTile(map, "", 2, 0, 1);
    ASSERT_REFUSED("between 0, 0 and 1, 1");
    SetTile(map, "", 0, 0, 5);
    ASSERT_REFUSED("not 5");
    ASSERT(GetTile(map, "", 0, 0) == 2);
}

TEST(running_out_of_memory_at_any_point_is_a_refusal) {
    maps_begin(4, 4);
    screen_test_expect_errors();
    load_map(TWO_BY_TWO, SMALL_TILES ONE_RED
             "<objectgroup name='b'><object><polygon points='0,0 4,0 0,4'/></object></objectgroup>");
    for (int32_t nth = 1, map = 0; !map; nth++) {
        memory_fail_request(nth);
        map = LoadTileMap(scratch_path("map.tmx"));
        memory_fail_request(0);
        ASSERT(map ? GetTile(map, "", 0, 0) == 2 : strstr(screen_test_take_error(), "memory") != NULL);
    }
}
