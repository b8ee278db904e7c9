Include "include/lib/second.bb"
Print "first"

Function Twice(n)
	Return n * 2
End Function
