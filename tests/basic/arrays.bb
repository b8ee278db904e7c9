; Dim arrays, and those with square brackets.
Dim grid#(3, 4), words$(1), cube(1, 2, 3)
grid(3, 4) = 1.5 : grid(0, 0) = 2
Print grid(3, 4) + " " + grid#(0, 0) + " " + grid(1, 1) ;> 1.5 2.0 0.0
For x = 0 To 1 : For y = 0 To 2 : For z = 0 To 3
	cube(x, y, z) = x * 100 + y * 10 + z
Next : Next : Next
Print cube(1, 2, 3) + " " + cube(0, 2, 1) + " " + cube(1, 0, 0) ;> 123 21 100

; An array is global, and a new Dim empties it.
Function Grow(size)
	Print words(1)
	Dim words$(size)
	words(size) = "last"
End Function
words(1) = "kept"
Grow 5 ;> kept
Print "[" + words(1) + "] " + words(5) ;> [] last

Const TOP = 3
Global table$[1]
Type Row
	Field cells[TOP]
End Type
Function Fill(v[3], value)
	For i = 0 To 3
		v[i] = value + i
	Next
End Function
Local v[3]
Fill v, 10
Print v[0] + " " + v[3] ;> 10 13
r.Row = New Row
Fill r\cells, 20
Print r\cells[TOP] ;> 23
table[1] = "global"
Print table[1] ;> global

; Each call has local arrays of its own.
Function Nest(depth)
	Local mine[0]
	mine[0] = mine[0] + depth
	If depth > 1 Then Nest depth - 1
	Return mine[0]
End Function
Print Nest(3) + " " + Nest(2) ;> 3 2

; An array outlives the object that it was passed from.
Function DeleteThenRead(cells[3])
	Delete Each Row
	Return cells[1]
End Function
Print DeleteThenRead(r\cells) ;> 21
