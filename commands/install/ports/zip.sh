#!/bin/bash
# zip.sh BUILD VERSION LIBRARIES SOURCES: gathers what ports.mk has built for Windows into one zip.
set -euo pipefail
build=$1 name=tumble-$2-windows libraries=$3 sources=$4
folder=$build/$name
rm -rf "$folder" "$folder.zip"
mkdir -p "$folder"/{lib,32-bit,fonts,licences}

cp "$build"/windows64/{tumble.exe,tumble.dll,tumble_graphics.dll} "$libraries/libassimp-5.dll" README.md LICENSE "$folder"
cp "$build"/windows64/libtumble{,_graphics}.dll.a "$folder/lib"
cp "$build"/windows32/{tumble.dll,libtumble.dll.a} "$folder/32-bit"
cp -R docs examples "$build"/{bindings,include,players} "$folder"
cp /usr/share/fonts/truetype/dejavu/DejaVu{Sans,SansMono,Serif}{,-Bold}.ttf "$folder/fonts"

for source in "$sources"/*/debian/copyright; do
    cp "$source" "$folder/licences/$(basename "${source%/debian/copyright}").txt"
done

(cd "$build" && zip -qr "$name.zip" "$name")
rm -r "$folder"
echo "Tumble for Windows is $folder.zip."
