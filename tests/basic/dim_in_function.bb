; The main program's Dim counts, wherever it stands.
Function Grow(n)
	Dim a(n)
	a(n)=7
End Function
Dim a(0)
Grow 3
Print a(3) ;> 7
