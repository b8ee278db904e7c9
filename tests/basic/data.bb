; Data, Read and Restore.
Const BASE = 10
Read a, b$, c, d#, e
Print a + " " + b + " " + c + " " + d + " " + e ;> 20 1.5 2 3.0 -2
Data BASE * 2, 1.5, 2.9
.second
Data 3, -2.9, "7.5x", "7.5x", "text", 8

Dim items#(1)
Read a, items(1), b, b2$
Print a + " " + items(1) + " " + b + " " + b2 ;> 7 7.5 text 8

Function ReadSecond()
	Restore second
	Read value
	Return value
End Function
Print ReadSecond() ;> 3
Restore
Read a
Print a ;> 20
