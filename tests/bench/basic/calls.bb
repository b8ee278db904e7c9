; Recursive calls.
Function Fibonacci(n)
	If n < 2 Then Return n
	Return Fibonacci(n - 1) + Fibonacci(n - 2)
End Function
Print Fibonacci(34)
