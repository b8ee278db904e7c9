#!/bin/bash
# seeds.sh TUMBLE FOLDER: a skinned, morphed and textured quad with each kind of animation, as .gltf and as .glb.
set -euo pipefail
cd "$2"
zero='\x00\x00\x00\x00' one='\x00\x00\x80\x3f'
# Eighteen floats, of which the last two serve as times, then six indices and sixteen joints.
binary="$zero$zero$zero$one$zero$zero$zero$one$zero$one$one$one$one$zero$zero$one$zero$one\x00\x01\x02\x02\x01\x03\x00\x00\x00\x01\x00\x01\x00\x01\x00\x01\x00\x01\x00\x01\x00\x01\x00\x01"
accessor() { echo '{"bufferView":0,"byteOffset":'"$1"',"componentType":'"$2"',"count":'"$3"',"type":"'"$4"'"'"${5:-}"'}'; }
channel() { echo '{"sampler":'"$1"',"target":{"node":'"$2"',"path":"'"$3"'"}}'; }
document() {
    echo '{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1]}],"extensionsRequired":["KHR_texture_transform"],
"nodes":[{"mesh":0,"skin":0,"children":[3]},{"name":"hip","translation":[0,1,0],"rotation":[0,0,0,1],"scale":[1,2,1],"children":[2]},
{"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,1,0,1]},{"mesh":0,"weights":[1]}],"skins":[{"joints":[1,2],"inverseBindMatrices":8}],
"meshes":[{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0,"NORMAL":0,"JOINTS_0":2,"WEIGHTS_0":3,"TEXCOORD_0":4,"COLOR_0":3},
"indices":1,"material":0,"targets":[{"POSITION":6}]},{"attributes":{"POSITION":0},"mode":5,"material":1}]}],
"animations":[{"name":"walk","channels":['"$(channel 0 1 translation),$(channel 1 2 rotation),$(channel 2 3 scale)"'],
"samplers":[{"input":5,"output":7,"interpolation":"CUBICSPLINE"},{"input":5,"output":3,"interpolation":"STEP"},{"input":5,"output":0}]}],
"materials":[{"alphaMode":"MASK","alphaCutoff":0.2,"emissiveFactor":[1,0,0],"emissiveTexture":{"index":1},"pbrMetallicRoughness":{
"baseColorFactor":[1,1,1,1],"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"rotation":1,"scale":[2,2]}}}}},
{"alphaMode":"BLEND","extensions":{"KHR_materials_unlit":{}}}],"textures":[{"source":0,"sampler":0},{"source":1}],
"samplers":[{"wrapS":33071}],"images":[{"bufferView":0},{"uri":"a%20b.png"}],
"accessors":['"$(accessor 0 5126 4 VEC3),$(accessor 72 5121 6 SCALAR),$(accessor 80 5121 4 VEC4),$(accessor 0 5126 4 VEC4),
$(accessor 0 5123 4 VEC2 ',"normalized":true'),$(accessor 64 5126 2 SCALAR),$(accessor 0 5122 4 VEC3 ',"sparse":{"count":2,
"indices":{"bufferView":0,"byteOffset":72,"componentType":5121},"values":{"bufferView":0}}'),$(accessor 0 5126 6 VEC3),
$(accessor 8 5120 2 MAT4)"'],"bufferViews":[{"buffer":0,"byteLength":96,"byteStride":0}],"buffers":[{"byteLength":96'"$1"'}]}'
}
word() { printf '\\x%02x\\x%02x\\0\\0' $(($1 % 256)) $(($1 / 256)); }

document ',"uri":"data:;base64,'"$(printf %b "$binary" | base64 -w0)"'"' > quad.gltf
json=$(document '')
printf '%b%s%b' "glTF$(word 2)$(word $((${#json} + 124)))$(word ${#json})JSON" "$json" "$(word 96)BIN\x00$binary" > quad.glb
