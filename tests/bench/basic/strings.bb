; Builds a long string from numbers and letters, then reads it back a character at a time.
For pass = 1 To 40
	text$ = ""
	For i = 1 To 20000
		text = text + i + Chr(97 + i Mod 26) + ","
	Next
	For i = 1 To Len(text)
		If Mid(text, i, 1) = "," Then commas = commas + 1
	Next
Next
Print Len(text) + " " + commas
