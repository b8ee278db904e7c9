#!/bin/bash
# seeds.sh TUMBLE FOLDER: small maps that between them have every encoding and kind of layer and object.
set -euo pipefail
cd "$2"
map="<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' renderorder='left-up' backgroundcolor='#80102030'"
tiles="tilewidth='8' tileheight='8' margin='1' spacing='1'><tileoffset x='1' y='2'/><image source='t.bmp' trans='ff00ff'/>
<tile id='0' type='a'><objectgroup><object x='1' width='4' height='4' rotation='10'/><object><polygon points='0,0 8,0 0,8'/></object></objectgroup>
<animation><frame tileid='1' duration='5'/></animation></tile><tile id='20' x='2' width='9'><image source='t.bmp'/></tile></tileset>"
objects="<objectgroup name='things'><object gid='1' x='3' y='9' width='5'/><object width='9' height='4'><ellipse/></object>
<object><polyline points='0,0 5,5'/><properties><property name='one_way' value='true'/></properties></object><object><text>a</text></object></objectgroup>"
layer() { echo "<layer width='2' height='2' opacity='0.5' tintcolor='#ff8000'><data $1</data></layer>"; }

echo "$map><tileset firstgid='1' $tiles$(layer "encoding='csv'>1,21,2684354561,3")$objects</map>" > csv
printf '%s\f%s' "$map infinite='1'><tileset firstgid='1' source='other'/><group offsetx='2' parallaxx='0.5'>$(layer \
    "><chunk x='-1' y='0' width='2' height='1'><tile gid='1'/><tile/></chunk>")<imagelayer repeatx='1'><image source='t.bmp'/></imagelayer></group></map>" \
    "<tileset tilerendersize='grid' objectalignment='top' $tiles" > infinite
printf '%s\f%s' "$map><objectgroup name='things'><object template='other' x='1'/></objectgroup></map>" \
    "<template><object width='4' height='8'><capsule/></object></template>" > template
count=0
for packed in "'>AQAAAAAAAAABAACAAwAAAA==" "zlib'>eJxjZIAARgaGBmYgDQACtACG" "zstd'>KLUv/SAQgQAAAQAAAAAAAAABAACAAwAAAA=="; do
    echo "$map><tileset firstgid='1' $tiles$(layer "encoding='base64' compression='$packed")</map>" > "packed-$((++count))"
done
echo '{"type":"map","orientation":"orthogonal","width":2,"height":1,"tilewidth":8,"tileheight":8,
"tilesets":[{"firstgid":1,"image":"t.bmp","tilewidth":8,"tileheight":8,"tiles":[{"id":0,"objectgroup":{"objects":[{"width":2,"height":2,"ellipse":true}]}}]}],
"layers":[{"type":"tilelayer","width":2,"height":1,"data":[1,2]},{"type":"objectgroup","name":"things","objects":[{"polygon":[{"x":0,"y":0},
{"x":4,"y":0},{"x":0,"y":4}],"properties":[{"name":"a","value":{"b":1.5}}]}]}]}' > json
