; Strings grow in place where they can, which must never show in a copy.
a$ = "x" + Chr(121)
b$ = a
a = a + "z"
Print a + " " + b ;> xyz xy
a = a + a
a = "<" + a + ">" + a
Print a ;> <xyzxyz>xyzxyz
b = Mid(b, 2)
Print b ;> y

For i = 1 To 2
	c$ = "literal"
	c = c + i
Next
Print c ;> literal2

Type T
	Field text$
End Type
Dim lines$(1)
p.T = New T
For i = 1 To 30
	p\text = p\text + (i Mod 10)
	lines(0) = lines(0) + (i Mod 10)
	If i = 3 Then b = p\text : lines(1) = lines(0)
Next
Print p\text + " " + b + " " + lines(1) + " " + (lines(0) = p\text) ;> 123456789012345678901234567890 123 123 1
lines(0) = lines(1) + lines(1)
Print lines(0) ;> 123123

Function Extend$(text$)
	text = text + "+"
	Return text
End Function
Print Extend(b) + Extend(b) + b ;> 123+123+123
Print Len("a" + Chr(0) + "b") + " " + ("a" + Chr(0) + "b" < "a" + Chr(0) + "c") ;> 3 1
