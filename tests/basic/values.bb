; Ints, floats, strings, and how each becomes another.
big = 2147483647
Print big + 1 ;> -2147483648
Print big * big ;> 1
minus_one = -1
Print (big + 1) / minus_one + " " + (big + 1) Mod minus_one ;> -2147483648 0

; Single precision, also half way through an expression.
edge# = 16777216
Print (edge + 1) - edge ;> 0.0

ten$ = "10"
Print "" + ("10" < 9) + (ten < 9) + (ten = 10) + ("abc" < "abd") + ("ab" < "abc") + ("B" < "a") ;> 111111
Print 1 + 2 + "3" + 4 + 5 ;> 3345
Print 1 + 2.5 ;> 3.5

; A float is rounded to the nearest int, and a tie goes to the even one.
Dim cells(4)
cells(2) = 20 : cells(4) = 40
f# = 2.5
n = f
Print n + " " + Int(f + 1) + " " + Int(2.7) + " " + Int(-f) ;> 2 4 3 -2
Print cells(f) + " " + cells(f + 1) + " " + Left("abcd", f) + " " + (f Or 0) ;> 20 40 ab 2
If 0.4 Then Print "wrong" Else Print "false" ;> false
If f - 1.9 Then Print "true" ;> true
Print Floor(-f) + " " + Ceil(f) ;> -3.0 3.0

; Dividing by a constant power of two is a shift.
n = -7 : two = 2
Print n / 2 + " " + n / 3 + " " + -7 / 2 + " " + n / two ;> -4 -2 -3 -3
Print n Mod 3 + " " + 7 Mod -3 + " " + (-f) Mod 2 ;> -1 1 -0.5
nothing# = 0
Print 1 / nothing + " " + -1 / nothing + " " + nothing / nothing ;> Infinity -Infinity NaN

text$ = "3.9x"
Print Int(text) + " " + Float(text) + " " + Int("3.9x") + " " + Int("junk") + " " + Float(" -1e2") ;> 3 3.9 3 0 -100.0
n = text
Print n ;> 3

Print 2.0 + " " + 1 / 3.0 + " " + 1234567.0 ;> 2.0 0.333333 1234570.0
Print 0.001 + " " + 0.0001 + " " + 100000000.0 ;> 0.001 1.e-004 1.e+008
