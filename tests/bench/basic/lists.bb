; Particles that are made, updated through their Type's list, and deleted.
Type Particle
	Field x, speed, life
End Type
For frame = 1 To 3000
	For i = 1 To 100
		p.Particle = New Particle
		p\speed = i Mod 7
		p\life = 10 + (frame + i) Mod 40
	Next
	For p = Each Particle
		p\x = p\x + p\speed
		p\life = p\life - 1
		If p\life = 0
			total = total + p\x
			Delete p
		EndIf
	Next
Next
Print total
