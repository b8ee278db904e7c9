Print "hello"
