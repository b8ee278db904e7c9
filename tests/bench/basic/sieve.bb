; The sieve of Eratosthenes, several times over.
Const LAST_NUMBER = 1000000
Dim is_composite(LAST_NUMBER)
For pass = 1 To 15
	For i = 2 To LAST_NUMBER
		is_composite(i) = False
	Next
	count = 0
	For i = 2 To LAST_NUMBER
		If Not is_composite(i)
			count = count + 1
			multiple = i + i
			While multiple <= LAST_NUMBER
				is_composite(multiple) = True
				multiple = multiple + i
			Wend
		EndIf
	Next
Next
Print count
