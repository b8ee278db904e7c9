; Functions, calls and the order of evaluation.
Function Scale#(a, b# = 2)
	a = a * b
	Return a
End Function
n = 3
Print Scale(n) + " " + Scale#(n, 3) + " " + n ;> 6.0 9.0 3

Type T
End Type
Function NoInt()
	Return
End Function
Function NoString$()
End Function
Function NoObject.T(p.T = Null)
End Function
Print NoInt() + "[" + NoString() + "]" + (NoObject() = Null) ;> 0[]1

Function Fibonacci(n)
	If n < 2 Then Return n
	Return Fibonacci(n - 1) + Fibonacci(n - 2)
End Function
Print Fibonacci(15) ;> 610

; Parameters that change places in a recursive call.
Function Swap$(a, b, x$, y$, depth)
	If depth = 0 Then Return a + x + b + y
	Return Swap(b, a, y, x, depth - 1) + " " + a + x
End Function
Print Swap(1, 2, "x", "y", 3) ;> 2y1x 1x 2y 1x

Function IsEven(n)
	Local mark$ = n
	If n > 0 Then result = IsOdd(n - 1) Else result = True
	If mark <> n Then Print "a local was lost"
	Return result
End Function
Function IsOdd(n)
	If n > 0 Then Return IsEven(n - 1)
End Function
Print IsEven(50000) + " " + IsEven(7) ;> 1 0

; A bracket holds the arguments only if the statement ends after it.
Function Show(a, b = 0)
	Print a + "," + b
	Return 9
End Function
Show (1 + 2) * 2, 5 ;> 6,5
Show(1, 2) : Show 3 ;> 1,2
;> 3,0
If 1 Then NoInt() Else NoInt()

; Left to right, even when a call changes what was read before it.
Global g, text$, p.T
Dim cells(9)
Function Bump()
	g = g + 1
	text = text + "!"
	Return g
End Function
g = 1
Print g + Bump() * 10 + g * 100 ;> 221
Show g, Bump() ;> 2,3
cells(g) = Bump()
Print cells(3) ;> 4
If g = Bump() Then Print "wrong"
text = "a"
text = text + Bump() + text
Print text ;> a6a!
Select g
	Case Bump() : Print "wrong"
	Case 6 : Print "selected once" ;> selected once
End Select
