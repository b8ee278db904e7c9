; Names, numbers, strings, tags and separators.
My_Name2 = 7
pRiNt MY_NAME2 ;> 7
Print "a;b\n" ;> a;b\n
Print Len("é") ;> 2
Print 12 + " " + 1. + " " + .5 ;> 12 1.0 0.5
Print $FF + " " + $ffffffff + " " + %101 ;> 255 -1 5
Print True + " " + False + " " + Pi ;> 1 0 3.14159

; A tag is a token of its own.
spaced # = 1.5
Print spaced ;> 1.5

; No separator is needed.
a=1 b=2 : c=3
Print a + b + c ;> 6

If 0
Else If 0
ElseIf 1
	Print "joined or not" ;> joined or not
End If
If 1
	; With two spaces this is an Else that holds a new If.
	If 0
	Else  If 1
		Print "nested" ;> nested
	EndIf
	EndIf
EndIf

Goto Past
Print "skipped"
.past
Print "label" ;> label
If 1 Then End
Print "not reached"
