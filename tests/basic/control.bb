; If, loops, Select and jumps.
If 1 x=1:y=2 Else x=3:y=4
Print x + " " + y ;> 1 2
If 0 x=1:y=2 Else x=3:y=4
Print x + " " + y ;> 3 4
If 0 Then Print "a" ElseIf 1 Then Print "b" Else Print "c" ;> b
If 1 Then If 0 Then Print "inner" Else Print "nearest" ;> nearest
If 0 Then If 0 Then Print "inner" Else Print "wrong"
If 0 Then : Print "a colon makes a block"
	Print "wrong"
EndIf
If 1 Then For i = 1 To 3 : s$ = s + i : Next
Print s ;> 123

; The limit is evaluated before every pass.
limit = 2 : s = ""
For i = 1 To limit
	limit = 4
	s = s + i
Next
Print s + " " + i ;> 1234 5
Global asked
Function Three()
	asked = asked + 1
	Return 3
End Function
For i = 1 To Three() : Next
Print asked ;> 4

s = ""
For i = 5 To 1 Step -2 : s = s + i : Next
For i = 2 To 1 : s = s + "never" : Next
For i = 1 To 2 Step -1 : s = s + "never" : Next
For i = 0.6 To 3.6 Step 1.6 : s = s + " " + i : Next
For f# = 0 To 1 Step .5 : s = s + " " + f : Next
Print s ;> 531 1 3 0.0 0.5 1.0

Type Counter
	Field n
End Type
Dim counters(1)
c.Counter = New Counter
For c\n = 1 To 2 : For counters(1) = 1 To 3 : passes = passes + 1 : Next : Next
Print passes + " " + c\n + " " + counters(1) ;> 6 3 4

n = 0
While n < 3 : n = n + 1 : Wend
While False : n = 100 : Wend
Repeat : n = n + 1 : Until True
Repeat
	For i = 1 To 10
		Select i
			Case 2 : Exit
		End Select
	Next
	n = n + i
	If n > 7 Then Exit
Forever
Print n ;> 8

Function Kind$(value)
	Select value
		Case 1, value + 1 : Return "one"
		Case 1 : Return "never"
		Case "2" : Return "two"
		Case 2.6 : Return "three"
		Default : Return "other"
	End Select
End Function
Print Kind(1) + " " + Kind(2) + " " + Kind(3) + " " + Kind(4) ;> one two three other
asked = 0
Select Three()
	Case 1, 2 : Print "wrong"
	Case 3 : Print asked ;> 1
	Case 4 : Print "fell through"
End Select
Select True
	Case n < 0 : Print "negative"
	Case n > 0 : Print "positive" ;> positive
End Select
Select "b"
	Case "a", "b" : Print "string" ;> string
End Select
Select 0.5
	Case 0 : Print "wrong"
	Case 0.5 : Print "float" ;> float
End Select

; Each function has labels of its own.
Function Jump()
	Goto routine
	Return 1
	.routine
	Return 2
End Function
Print Jump() ;> 2

Gosub routine ;> outer
;> inner
Print "back" ;> back
Return
Print "not reached"
.routine
Print "outer"
Gosub inner
Return
.inner
Print "inner"
Return
