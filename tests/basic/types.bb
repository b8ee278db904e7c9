; Objects and their lists.
Type T
	Field n, x#
	Field name$, link.T
End Type
Type Other
End Type

Function Add.T(n)
	p.T = New T
	p\n = n
	Return p
End Function

Function List$()
	For p.T = Each T
		s$ = s + p\n
	Next
	Return "<" + s + ">"
End Function

Print First T = Null And Last T = Null ;> 1
a.T = Add(1) : b.T = Add(2) : c.T = Add(3)
Print Str a ;> [1,0.0,"",[NULL]]
a\link = b : b\x = 2.5 : b\link = a
Print a\link\x + " " + a\link.Anything\x$ ;> 2.5 2.5
Print Str a ;> [1,0.0,"",[2,2.5,"",[ROOT]]]
Print "" + (First T = a) + (Last T = c) + (After a = b) + (Before c = b) + (a <> b) ;> 11111
Print Before a = Null And After c = Null ;> 1
Insert c Before a
Print List() ;> <312>
Insert c After a
Insert c After c
Print List() ;> <132>

; An object stays in its list with nothing referring to it.
Add 4
Print List() ;> <1324>

; A deleted object equals Null, but keeps its place.
also_c.T = c
Delete c
Print "" + (c = Null) + (also_c = Null) + (After c = b) + (Before c = a) + (After a = b) ;> 11111
Delete c
Delete Null
Print List() ;> <124>

; The loop sees objects that are added, and survives any Delete.
For p.T = Each T
	seen$ = seen + p\n
	If p\n = 1 Then Delete After p
	If p\n = 4
		Delete p
		Add 5
	EndIf
Next
Print seen + " " + (p = Null) ;> 145 1
For p = Each T
	Exit
Next
Print p\n ;> 1

; Handles count from 1, in the order in which they are asked for.
last_one.T = Last T
Print Handle last_one + " " + Handle a + " " + Handle last_one + " " + Handle c ;> 1 2 1 0
Print Object.T(2) = a ;> 1
Print Object.Other(2) = Null And Object.T(99) = Null ;> 1
Delete a
Print Object.T(2) = Null And Object.T(1) = last_one ;> 1

Delete Each T
Print List() + (last_one = Null) ;> <>1
Print Str Add(6) + Handle First T ;> [6,0.0,"",[NULL]]3

; The loop's variable may be an element.
Dim cursor.T(0)
Add 7
For cursor(0) = Each T
	sum = sum + cursor(0)\n
Next
Print sum ;> 13
