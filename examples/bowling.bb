; Ten-pin bowling. Each pin is a compound of three shapes.
Graphics3D 960,600,0,2
AppTitle "Tumble: bowling"
world=CreatePhysicsWorld()
Include "parts/outdoors.bb"
CameraClsColor camera,30,28,44

lane=Block(world,PHYSICS_STATIC, 0,-0.1,6, 1.1,0.2,14, $D9AE6C)
PhysicsShapeFriction GetPhysicsShape(lane,1),0.1
Block world,PHYSICS_STATIC, 0,-0.3,6.5, 1.7,0.2,15, $3C3C48
Block world,PHYSICS_STATIC, -0.9,0,6.5, 0.1,0.6,15, $6A4A8C
Block world,PHYSICS_STATIC, 0.9,0,6.5, 0.1,0.6,15, $6A4A8C
Block world,PHYSICS_STATIC, 0,0.4,14, 1.9,1.6,0.2, $44305C

Dim pins(9)
For row=0 To 3
	For i=0 To row
		pins(n)=CreatePin(world,(i-row/2.0)*0.3,11.8+row*0.26) : n=n+1
	Next
Next
bowl=Ball(world,0.07,0.11,0,0.22,$2E6BE0)
PhysicsBodyMass bowl,7
PhysicsBodyBullet bowl,True
rack=CreatePhysicsSnapshot(world)

While Not KeyHit(1)
	If rolling=0
		aim#=PhysicsBodyX(bowl)+(KeyDown(205)-KeyDown(203))*0.005
		If Abs(aim)<0.5 Then PhysicsBodyPosition bowl,aim,0.11,0
		If KeyHit(57) Then PhysicsBodyVelocity bowl,0,0,8 : rolling=300
	Else
		rolling=rolling-1
		down=0
		For i=0 To 9
			; A standing pin's head is well above the lane.
			If PhysicsBodyPointY(pins(i),0,0.33,0)<0.28 Then down=down+1
		Next
		If rolling=0 Then DebugLog "Pins down: "+down : RestorePhysicsSnapshot world,rack : FlushKeys
	EndIf
	StepPhysics world

	z#=PhysicsBodyZ(bowl) : If z>11.5 Then z=11.5
	PositionEntity camera,0,0.8,z-1.6
	RotateEntity camera,14,0,0
	RenderWorld
	Text 10,10,"Left, Right: aim    Space: bowl    Esc: quit"
	Text 10,30,"Pins down: "+down
	Flip
Wend

Function CreatePin(world,x#,z#)
	pin=CreateCylinder(16)
	FitMesh pin,-0.035,0,-0.035, 0.07,0.32,0.07
	belly=CreateSphere(10,pin) : FitMesh belly,-0.06,0.01,-0.06, 0.12,0.24,0.12
	head=CreateSphere(10,pin) : FitMesh head,-0.04,0.29,-0.04, 0.08,0.09,0.08
	band=CreateCylinder(16,True,pin) : FitMesh band,-0.037,0.26,-0.037, 0.074,0.02,0.074
	Tint band,$E03030
	PositionEntity pin,x,0,z
	body=CreatePhysicsBody(world,pin)
	PhysicsBodyFit body,PHYSICS_CYLINDER
	PhysicsShapeOffset PhysicsBodyCapsule(body,0.12,0.2),0,0.13,0
	PhysicsShapeOffset PhysicsBodySphere(body,0.08),0,0.335,0
	For i=1 To 3
		PhysicsShapeRestitution GetPhysicsShape(body,i),0.6
	Next
	PhysicsBodyMass body,1.5
	Return body
End Function
