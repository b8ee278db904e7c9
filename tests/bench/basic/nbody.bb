; Four light planets round a sun. The result is rounded until single and double precision agree.
Const BODY_COUNT = 5, DT# = 0.01
Type Body
	Field x#, y#, z#, vx#, vy#, vz#, mass#
End Type
Dim bodies.Body(BODY_COUNT)

Function Advance()
	For i = 1 To BODY_COUNT
		a.Body = bodies(i)
		For k = i + 1 To BODY_COUNT
			b.Body = bodies(k)
			dx# = a\x - b\x : dy# = a\y - b\y : dz# = a\z - b\z
			squared# = dx * dx + dy * dy + dz * dz
			scale# = DT / (squared * Sqr(squared))
			pull# = b\mass * scale
			a\vx = a\vx - dx * pull : a\vy = a\vy - dy * pull : a\vz = a\vz - dz * pull
			pull = a\mass * scale
			b\vx = b\vx + dx * pull : b\vy = b\vy + dy * pull : b\vz = b\vz + dz * pull
		Next
		a\x = a\x + DT * a\vx : a\y = a\y + DT * a\vy : a\z = a\z + DT * a\vz
	Next
End Function

For i = 1 To BODY_COUNT
	p.Body = New Body
	bodies(i) = p
	p\mass = 1
	If i > 1 Then p\mass = 0.000001 : p\x = i * i : p\z = 0.1 : p\vy = 1.0 / i
Next
For pass = 1 To 150000
	Advance
Next
Print Int(p\x) + " " + Int(p\y)
