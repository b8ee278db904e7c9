; Each operator is tried on constants, which the compiler works out, and on variables, which the machine does.
one = 1 : two = 2 : three = 3 : seven = 7 : half# = .5
Print -2^2 + " " + -two^two ;> 4.0 4.0
Print 2^3^2 + " " + two^three^two ;> 64.0 64.0
Print 2*3^2 + " " + two*three^two ;> 18.0 18.0
Print 7 Mod 4*2 + " " + seven Mod 4*two ;> 6 6
Print 1+1 Shl 2 ;> 5
Print one+one Shl two ;> 5
Print 1 Shl 2*2 ;> 16
Print -1 Shr 28 + " " + -one Shr 28 ;> 15 15
Print -16 Sar 2 + " " + (-16*one) Sar two ;> -4 -4
Print one Shl 33 ;> 2
Print 7-2-1 + " " + (seven-two-one) ;> 4 4
Print 1+1=2 ;> 1
Print three>two>one ;> 0
Print "" + (one<>two) + (one><two) + (one<=one) + (one=<two) + (one>=two) + (two=>two) + (one<two) + (one>two) ;> 11110110
Print "" + (half=.5) + (half<>.5) + (half<1) + (half>1) + (half<=.5) + (half>=.6) ;> 101010

; And, Or and Xor share a level, and work on bits.
Print 1 Or 2 And 2 ;> 2
Print one Or two And two ;> 2
Print seven Xor two ;> 5
Print one=1 And two=2 ;> 1
If one And two Then Print "wrong" Else Print "no common bit" ;> no common bit

; Both sides are always evaluated.
Function Noisy(value)
	Print "ran"
	Return value
End Function
If one=0 And Noisy(1)=1 Then Print "wrong" ;> ran
If one=1 Or Noisy(1)=1 Then seven = 7 ;> ran

; Not takes all the rest.
Print Not zero Or one ;> 0
Print one And (Not zero) ;> 1
Print Not half ;> 0

; Prefixes bind tightest, and need no brackets.
Print ~one + " " + +one ;> -2 1
Print Abs -three + 1 ;> 4
Print Abs(-half) + " " + Sgn(-half) + " " + Sgn(seven) + " " + Sgn(zero) ;> 0.5 -1.0 1 0
Print Int 2.7 + Float one ;> 4.0
Print Int%(half) + " " + Float#(two) + " " + Str$(one) + Str two ;> 0 2.0 12

; Every way in which two conditions can decide a jump.
For a = 0 To 1 : For b = 0 To 1
	If a=1 And b=1 Then s$ = s + "A"
	If a=1 Or b=1 Then s = s + "O"
	If Not(a=1 And b=1) Then s = s + "a"
	If Not(a=1 Or b=1) Then s = s + "o"
	s = s + ","
Next : Next
Print s ;> ao,Oa,Oa,AO,
