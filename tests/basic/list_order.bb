; Random changes to a list, with deleted objects among them, compared with an array that holds the order.
Type T
	Field n
End Type
Const MOST = 24
Dim order.T(MOST)

Function Nearest.T(i, direction, count)
	Repeat
		i = i + direction
		If i < 1 Or i > count Then Return Null
	Until order(i) <> Null
	Return order(i)
End Function

Function Move(from, destination)
	moved.T = order(from)
	While from <> destination
		order(from) = order(from + Sgn(destination - from))
		from = from + Sgn(destination - from)
	Wend
	order(from) = moved
End Function

For round = 1 To 50
	Delete Each T
	count = 0
	While count < MOST
		count = count + 1
		order(count) = New T
		Delete order(Rand(count))
		For change = 1 To 4
			a = Rand(count) : b = Rand(count)
			If change Mod 2
				Insert order(a) After order(b) : Move a, b + (a > b)
			Else
				Insert order(a) Before order(b) : Move a, b - (a < b)
			EndIf
			wrong = wrong + (First T <> Nearest(0, 1, count)) + (Last T <> Nearest(count + 1, -1, count))
			For i = 1 To count
				wrong = wrong + (After order(i) <> Nearest(i, 1, count)) + (Before order(i) <> Nearest(i, -1, count))
				checked = checked + 1
			Next
		Next
	Wend
Next
Print wrong + " wrong of " + checked ;> 0 wrong of 60000
