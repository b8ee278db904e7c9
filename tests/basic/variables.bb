; Declarations, scopes and namespaces.
Print fresh + " " + fresh_float# + " [" + fresh_string$ + "]" ;> 0 0.0 []
tagged# = 1.5
tagged = tagged * 3
Print tagged ;> 4.5

; A value never decides the type, and constants are hoisted.
Print k + " " + later ;> 2 6.0
Const k = 1.5, later# = k * 3
Local whole = 2.6
Print whole ;> 3

Function Peek$()
	Return hidden + " " + shared
End Function
hidden = 5
Print Peek() ;> 0 0
Global shared = 8
Print Peek() ;> 0 8

Function Hide()
	Print shared
	Local shared = shared + 1
	Print shared
End Function
Hide ;> 8
;> 9
Print shared ;> 8

; A Local lives for the whole call, and is zeroed once.
Function Count()
	For i = 1 To 3
		Local total
		total = total + i
	Next
	Return total
End Function
Print Count() + " " + Count() ;> 6 6

; Variables, functions, Types and labels do not clash.
Type same
	Field same
End Type
Function same()
	Return 3
End Function
.same
same.same = New same
same\same = same()
Print same\same ;> 3

; The program's names win over built-in ones.
Len = 4
Print Len + " " + Len("ab") ;> 4 2
Print Upper("x") ;> mine
Function Upper$(text$)
	Return "mine"
End Function
Print Hex(255) ;> 000000FF
Dim Hex(3)
Hex(1) = 9
Print Hex(1) ;> 9
Print MilliSecs ;> 0

; So do its constants and variables, even one that is read above the line that sets it.
Const PHYSICS_STATIC = 7
Print PHYSICS_STATIC + " " + PHYSICS_KINEMATIC + " " + PHYSICS_DYNAMIC ;> 7 0 2
PHYSICS_KINEMATIC = 9
Function Shadow(PHYSICS_DYNAMIC)
	Return PHYSICS_DYNAMIC
End Function
Print Shadow(5) ;> 5
