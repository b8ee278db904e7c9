#!/bin/bash
# A session that asks each question at a few places, in a program that includes another open document.
set -euo pipefail
main='"uri":"file:///nowhere/a%20b.bb"' part='"uri":"file:///nowhere/part.bb"'
text='Include \"part.bb\"\nType T\nField f#\nEnd Type\nt.T=New T : t\\f=Twice(2) ; é😀\r\nPhysicsBodyBox b,1,\"x'
for place in '"line":4,"character":14' '"line":4,"character":22' '"line":5,"character":19'; do
    {
        echo '{"id":1,"method":"initialize"}'
        echo '{"method":"textDocument/didOpen","params":{"textDocument":{'"$part"',"text":"Function Twice(n#)\nEnd Function"}}}'
        echo '{"method":"textDocument/didOpen","params":{"textDocument":{'"$main"',"text":"'"$text"'\""}}}'
        for question in hover signatureHelp definition completion; do
            echo '{"id":2,"method":"textDocument/'$question'","params":{"textDocument":{'"$main"'},"position":{'"$place"'}}}'
        done
        echo '{"method":"textDocument/didChange","params":{"textDocument":{'"$main"'},"contentChanges":[{"text":"'"$text"'"}]}}'
        echo '{"method":"textDocument/didClose","params":{"textDocument":{'"$part"'}}}'
        echo '{"id":3,"method":"textDocument/hover","params":{"textDocument":{'"$main"'},"position":{'"$place"'}}}'
    } > "$2/session-${place//[^0-9]/}"
done
printf 'Content-Length: 28\r\nContent-Type: x\r\n\r\n{"id":1,"method":"shutdown"}' > "$2/headers"
