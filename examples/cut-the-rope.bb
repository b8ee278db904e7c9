; Cut the ropes so that the sweet drops into the jar. Swipe with the mouse, or press 1, 2 or 3. R starts again.
Graphics 800,600,0,2
AppTitle "Tumble: cut the rope"
Global world=CreatePhysicsWorld2D(100)

Global sweet=CreatePhysicsBody2D(world,250,230)
PhysicsBodyCircle sweet,40
PhysicsBodyColor sweet,240,90,110
Tie 150,80,190
Tie 400,60,290
Tie 600,150,400

jar=CreatePhysicsBody2D(world,430,540,PHYSICS_STATIC)
PhysicsShapeOffset PhysicsBodyRect(jar,150,12),0,44
For side=-1 To 1 Step 2
	PhysicsShapeOffset PhysicsBodyRect(jar,12,100),side*69,0
Next
inside=PhysicsBodyRect(jar,126,50)
PhysicsShapeOffset inside,0,13
PhysicsShapeSensor inside,True
start=CreatePhysicsSnapshot(world)

ClsColor 28,34,48
While Not KeyHit(1)
	If MouseDown(1) Then CutPhysicsSofts world, last_x,last_y,0, MouseX(),MouseY(),0, 4
	last_x=MouseX() : last_y=MouseY()
	For i=1 To 3
		rope=GetPhysicsSoft(world,i)
		x#=PhysicsParticleX(rope,4) : y#=PhysicsParticleY(rope,4)
		If KeyHit(1+i) Then CutPhysicsSofts world, x,y,0, x,y,0
	Next
	If KeyHit(19) Or PhysicsBodyY(sweet)>900 Then RestorePhysicsSnapshot world,start : won=False
	StepPhysics world
	If PhysicsTouch(inside,sweet) Then won=True

	Cls
	DrawPhysicsWorld world
	Text 10,10,"Swipe across a rope, or press 1, 2 or 3    R: again    Esc: quit"
	If won Then Text 400,420,"Sweet!",True
	Flip
Wend

Function Tie(x#,y#,length#)
	rope=CreatePhysicsRope(world, x,y,0, PhysicsBodyX(sweet),PhysicsBodyY(sweet),0, length,5,0.1)
	; It collides with nothing, so that loose ends cannot catch on the jar.
	PhysicsSoftFilter rope,1,0
	PinPhysicsSoft rope,1
	PinPhysicsSoft rope,CountPhysicsParticles(rope),sweet
End Function
